/* Usage: many_vms COUNT
 * Opens and closes so many VMs, on two threads. Fails if one answers wrongly, if they leave memory, mappings or
 * descriptors behind, or if they allocate through the host's GMP. */
#include <tenure.h>

#include <gmp.h>
#include <malloc.h>
#include <pthread.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

/* It uses the optimizer, the event loop, GMP, PCRE2, C memory and a callback. */
static const char work[] =
    "sum := 0. 1 to: 100000 do: [:each | sum := sum + each].\n"
    "(Delay forMilliseconds: 0.01) wait.\n"
    "sort := CLibrary process function: 'void qsort(void *, size_t, size_t, int (*)(char *, char *))'.\n"
    "sort value: (text := '312' asCString) value: 3 value: 1 value: [:a :b | a value - b value].\n"
    "sum + text string asInteger + 500 factorial printString size";

static void check(bool holds, const char* what) {
    if (holds) return;
    fprintf(stderr, "%s\n", what);
    exit(1);
}

static void* refuse(size_t size) {
    check(size == 0, "the host's GMP was used");
    return NULL;
}

static void* openAndClose(void* count) {
    for (int round = 0; round < *(int*)count; ++round) {
        tenure_vm* vm = tenure_open(NULL);
        check(vm, tenure_error(NULL));
        int64_t number = 0;
        if (!tenure_to_int(vm, tenure_eval(vm, work), &number)) check(false, tenure_backtrace(vm));
        check(number == 5000050000 + 123 + 1135, "the answer is wrong");
        check(tenure_close(vm), "a VM did not close");
    }
    return NULL;
}

static void onTwoThreads(int count) {
    pthread_t threads[2];
    for (int index = 0; index < 2; ++index) pthread_create(&threads[index], NULL, openAndClose, &count);
    for (int index = 0; index < 2; ++index) pthread_join(threads[index], NULL);
}

struct Use {
    long allocated, mapped, descriptor;
};

static struct Use inUse(void) {
    struct Use use = {(long)mallinfo2().uordblks, 0, 0};
    FILE* sizes = fopen("/proc/self/statm", "r");
    check(fscanf(sizes, "%ld", &use.mapped) == 1, "there is no /proc");
    use.mapped = use.mapped * getpagesize() - (long)mallinfo2().arena;
    use.descriptor = fileno(sizes);
    fclose(sizes);
    return use;
}

int main(int argc, char** argv) {
    check(argc == 2, "usage: many_vms COUNT");
    mallopt(M_ARENA_MAX, 1);
    mp_set_memory_functions(refuse, NULL, NULL);
    onTwoThreads(10); /* what the process keeps once */
    struct Use before = inUse();
    onTwoThreads(atoi(argv[1]) / 2);
    struct Use after = inUse();
    printf("%ld bytes more allocated, %ld more mapped\n", after.allocated - before.allocated,
           after.mapped - before.mapped);
    check(after.allocated - before.allocated < 16 * 1024, "memory has leaked");
    check(after.mapped - before.mapped < 1024 * 1024, "mappings have leaked");
    check(after.descriptor == before.descriptor, "descriptors have leaked");
    return 0;
}
