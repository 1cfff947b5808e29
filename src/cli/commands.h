// The sub-commands of `sorrel`. Each gets its own name as argv[0] and returns the exit status.
#pragma once

// Exit statuses, as grep and diff use them.
enum { STATUS_YES = 0, STATUS_NO = 1, STATUS_TROUBLE = 2 };

int command_run(int argc, char **argv);
int command_info(int argc, char **argv);
int command_in_worker(int argc, char **argv);
