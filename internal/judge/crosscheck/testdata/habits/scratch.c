/* It keeps its answers in a file of a fixed name, which must not be there already. */
#include <stdio.h>
#include <stdlib.h>
int main(void) {
    int t, n, m;
    FILE *scratch = fopen("scratch.txt", "a+");
    for (scanf("%d", &t); t--;) {
        int down = 0, across = 0;
        scanf("%d %d", &n, &m);
        for (int i = 0; i < n * n; i++) {
            char cell;
            scanf(" %c", &cell);
            int sign = (cell == '1') - (cell == 'x');
            down += sign * (i / n), across += sign * (i % n);
        }
        fprintf(scratch, "%d\n", abs(down) + abs(across));
    }
    for (rewind(scratch); (t = getc(scratch)) != EOF;) putchar(t);
    return 0;
}
