#pragma once

/* Answers the library's requests until it hangs up. */
void serve(void);
