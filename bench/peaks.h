/* What the machine can do without any platform, to hold clpeak's figures against. */
#pragma once

void peaks_report(void);
