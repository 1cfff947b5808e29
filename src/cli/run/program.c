#include "cli/run/program.h"

#include "terminal/text.h"

#include <errno.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

enum { TEND_NANOSECONDS = 100 * 1000 * 1000, SIGNAL_STATUS_BASE = 128 };

int program_become(char **words) {
    execvp(words[0], words);
    int error = errno;
    text_complain("cannot run %s: %s", words[0], g_strerror(error));
    return error == ENOENT ? RUN_NOT_FOUND : RUN_NOT_EXECUTABLE;
}

/* The terminal signals the whole process group, except that a hang-up goes to the
 * session's leader. */
static bool is_for_child(const siginfo_t *cause, pid_t child) {
    int number = cause->si_signo;
    if (cause->si_code == SI_KERNEL)
        return number == SIGALRM || (number == SIGHUP && getsid(0) == getpid());
    return number != SIGCHLD && cause->si_pid != child && cause->si_pid != getpid();
}

static pid_t start(char **words, sigset_t *passed) {
    sigset_t mask;
    sigfillset(passed);
    /* Job control must stop this process too, or the shell would go on waiting. */
    sigdelset(passed, SIGTSTP);
    sigdelset(passed, SIGTTIN);
    sigdelset(passed, SIGTTOU);
    sigprocmask(SIG_BLOCK, passed, &mask);
    sighandler_t on_child = signal(SIGCHLD, SIG_DFL);
    pid_t child = fork();
    if (child != 0) return child;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
    signal(SIGCHLD, on_child);
    sigprocmask(SIG_SETMASK, &mask, NULL);
    _exit(program_become(words));
}

int program_supervise(char **words, bool (*tend)(void *context), void *context) {
    sigset_t passed;
    pid_t child = start(words, &passed);
    if (child < 0) {
        text_complain("cannot start %s: %s", words[0], g_strerror(errno));
        return W_EXITCODE(RUN_TROUBLE, 0);
    }
    int status;
    for (long pause = 0; waitpid(child, &status, WNOHANG) == 0;) {
        siginfo_t cause;
        if (sigtimedwait(&passed, &cause, &(struct timespec){.tv_nsec = pause}) < 0)
            pause = tend(context) ? 0 : TEND_NANOSECONDS;
        else if (is_for_child(&cause, child))
            kill(child, cause.si_signo);
    }
    return status;
}

int program_imitate_end(int wait_status) {
    if (WIFEXITED(wait_status)) return WEXITSTATUS(wait_status);
    int number = WTERMSIG(wait_status);
    prctl(PR_SET_DUMPABLE, 0); /* A core dump of ours would replace the program's. */
    sigset_t fatal;
    sigemptyset(&fatal);
    sigaddset(&fatal, number);
    signal(number, SIG_DFL);
    sigprocmask(SIG_UNBLOCK, &fatal, NULL);
    raise(number);
    return SIGNAL_STATUS_BASE + number; /* Process 1 of a container cannot kill itself. */
}
