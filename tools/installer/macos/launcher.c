/* The program in dicepress.app. macOS asks the user whether a real program may read Documents, but refuses a script.
   It ends at once, since while it ran, a second double-click would start nothing. */
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <unistd.h>

int main(int count, char **arguments) {
    char python[PATH_MAX];
    snprintf(python, sizeof python, "%s/../Resources/dicepress-runtime/bin/python", dirname(arguments[0]));
    if (access(python, X_OK) != 0) return 1;
    pid_t child = fork();
    if (child != 0) return child < 0;
    /* launchd ends whatever is left in an app's process group. */
    setsid();
    execl(python, python, "-I", "-m", "dicepress.app.shortcut", (char *)NULL);
    return 1;
}
