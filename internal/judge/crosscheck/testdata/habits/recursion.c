/* A depth-first search that marks no cell as seen. */
#include <stdio.h>
int walk(int cell) {
    volatile int next[2] = {cell ^ 1, cell ^ 2};
    if (cell > 3) return 0;
    int across = walk(next[0]), down = walk(next[1]);
    return 1 + (across < down ? across : down);
}
int main(void) {
    printf("%d\n", walk(0));
    return 0;
}
