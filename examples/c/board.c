/* `board DIR` makes the calls that `conformance export` wrote to DIR, and writes the answers there.
 *
 * Link it with your kernels. It needs POSIX and a little-endian machine. Each call runs in a
 * process of its own, so a crash or a hang costs only that call.
 */
#define _POSIX_C_SOURCE 200809L

#include <inttypes.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "conformance_kernels.h"

/* What the kernels do not define is NULL. */
#pragma weak conformance_setup
#pragma weak conformance_resize
#pragma weak conformance_resize_grad
#pragma weak conformance_unpool
#pragma weak conformance_unpool_grad
#pragma weak conformance_reshape
#pragma weak conformance_reshape_grad

#ifndef SECONDS
#define SECONDS 60 /* for one call */
#endif
#define COUNT(array) ((int)(sizeof(array) / sizeof *(array)))
enum { FORMAT = 1, MAX_RANK = 32, WORD = 64, LINE = 1024, BROKEN = 2, ANSWERED = 99 };

/* In the order of the header's numbers. */
static const char *const DTYPES[] = {"float16", "bfloat16", "float32", "float64",
                                     "uint8",   "int8",     "int16",   "int32",
                                     "int64",   "bool",     "complex64", "complex128"};
static const int ITEM_SIZES[] = {2, 2, 4, 8, 1, 1, 2, 4, 8, 1, 8, 16};
static const char *const MODES[] = {"nearest", "linear", "cubic", "area"};
static const char *const STATUSES[] = {"ok", "unsupported", "refused", "failed"};

static const char *const FUNCTIONS[] = {"resize",      "resize_grad", "unpool",
                                        "unpool_grad", "reshape",     "reshape_grad"};
static int (*const KERNELS[])(const conformance_call *) = {
    conformance_resize,      conformance_resize_grad, conformance_unpool,
    conformance_unpool_grad, conformance_reshape,     conformance_reshape_grad};

typedef struct {
    char file[WORD];
    int64_t shape[MAX_RANK];
    conformance_tensor tensor;
} Operand;

typedef struct {
    char key[WORD];
    int function;
    Operand input, indices, output;
    double ratios[MAX_RANK];
    conformance_call call;
} Job;

static FILE *results;
static int line_number;

/* Reading the manifest */

static void stop(const char *problem, const char *what) {
    fprintf(stderr, "manifest.txt:%d: %s: %s\n", line_number, problem, what);
    exit(BROKEN);
}

static const char *next_word(void) {
    const char *word = strtok(NULL, " \t\r\n");
    if (!word || strlen(word) >= WORD) stop("a word is missing or too long", word ? word : "");
    return word;
}

static int64_t next_integer(int64_t most) {
    const char *word = next_word();
    char *end;
    int64_t value = strtoll(word, &end, 10);
    if (*end || value < 0 || value > most) stop("not a number in range", word);
    return value;
}

static int next_of(const char *const *names, int count) {
    const char *word = next_word();
    for (int i = 0; i < count; i++)
        if (!strcmp(word, names[i])) return i;
    stop("unknown word", word);
    return 0;
}

static const conformance_tensor *read_operand(Operand *operand) {
    conformance_tensor *tensor = &operand->tensor;
    strcpy(operand->file, next_word());
    if (operand->file[0] == '/' || strstr(operand->file, ".."))
        stop("leads out of the folder", operand->file);
    tensor->dtype = next_of(DTYPES, COUNT(DTYPES)) + 1;
    tensor->item_size = ITEM_SIZES[tensor->dtype - 1];
    tensor->rank = (int32_t)next_integer(MAX_RANK);
    tensor->shape = operand->shape;
    tensor->count = 1;
    for (int i = 0; i < tensor->rank; i++) {
        operand->shape[i] = next_integer(INT64_MAX / 16 / (tensor->count ? tensor->count : 1));
        tensor->count *= operand->shape[i];
    }
    return tensor;
}

static void read_field(Job *job, const char *name) {
    conformance_call *call = &job->call;
    if (!strcmp(name, "function")) job->function = next_of(FUNCTIONS, COUNT(FUNCTIONS));
    else if (!strcmp(name, "input")) call->input = read_operand(&job->input);
    else if (!strcmp(name, "indices")) call->indices = read_operand(&job->indices);
    else if (!strcmp(name, "output")) call->output = read_operand(&job->output);
    else if (!strcmp(name, "mode")) call->mode = next_of(MODES, COUNT(MODES)) + 1;
    else if (!strcmp(name, "channels_last")) call->channels_last = (int32_t)next_integer(1);
    else if (!strcmp(name, "align_corners")) call->align_corners = (int32_t)next_integer(1);
    else if (!strcmp(name, "align_mode")) call->align_mode = (int32_t)next_integer(1);
    else if (!strcmp(name, "antialias")) call->antialias = (int32_t)next_integer(1);
    else if (!strcmp(name, "inplace")) call->inplace = (int32_t)next_integer(1);
    else if (!strcmp(name, "ratios")) {
        int64_t count = next_integer(MAX_RANK);
        for (int i = 0; i < count; i++) job->ratios[i] = strtod(next_word(), NULL);
        call->ratios = job->ratios;
    } else if (strcmp(name, "case")) stop("unknown keyword", name);
}

/* Making one call */

static size_t size_of(const Operand *operand) {
    return (size_t)(operand->tensor.count * operand->tensor.item_size);
}

/* Filled with NaN, so that an element that is left or added to shows. */
static int allocate(Operand *operand) {
    operand->tensor.data = malloc(size_of(operand) + 1);
    if (operand->tensor.data) memset(operand->tensor.data, 0xFF, size_of(operand));
    return operand->tensor.data != NULL;
}

static int load(Operand *operand) {
    FILE *file = allocate(operand) ? fopen(operand->file, "rb") : NULL;
    size_t size = size_of(operand);
    return file && fread(operand->tensor.data, 1, size + 1, file) == size && !fclose(file);
}

static int save(const Operand *operand) {
    FILE *file = fopen(operand->file, "wb");
    size_t size = size_of(operand);
    return file && fwrite(operand->tensor.data, 1, size, file) == size && !fclose(file);
}

static int attempt(Job *job, char *message) {
    conformance_info info = {message, NULL, NULL};
    int status;
    if (!KERNELS[job->function]) {
        sprintf(message, "the board has no conformance_%s()", FUNCTIONS[job->function]);
        return CONFORMANCE_UNSUPPORTED;
    }
    if (conformance_setup && conformance_setup(&info) != CONFORMANCE_OK) return CONFORMANCE_FAILED;
    if (!load(&job->input) || (job->call.indices && !load(&job->indices)))
        return conformance_say(message, CONFORMANCE_FAILED, "an input cannot be read in full");
    if (job->call.inplace) job->output.tensor.data = job->input.tensor.data;
    else if (!allocate(&job->output))
        return conformance_say(message, CONFORMANCE_FAILED, "out of memory");
    job->call.message = message;
    status = KERNELS[job->function](&job->call);
    if (status == CONFORMANCE_OK && !save(&job->output))
        return conformance_say(message, CONFORMANCE_FAILED, "the output cannot be written");
    return status >= 0 && status < COUNT(STATUSES) ? status : CONFORMANCE_FAILED;
}

static void write_line(const char *first, const char *second, const char *text) {
    if (text) fprintf(results, "%s %s%.*s\n", first, second, (int)strcspn(text, "\r\n"), text);
}

static void answer(Job *job) {
    const conformance_tensor *output = &job->output.tensor;
    char text[LINE] = " ";
    int status = attempt(job, text + 1);
    if (status == CONFORMANCE_OK) {
        char *end = text + sprintf(text, " %s %d", DTYPES[output->dtype - 1], (int)output->rank);
        for (int i = 0; i < output->rank; i++) end += sprintf(end, " %" PRId64, output->shape[i]);
    }
    write_line(job->key, STATUSES[status], text);
}

static void describe(Job *unused) {
    char message[CONFORMANCE_MESSAGE_SIZE] = "";
    conformance_info info = {message, NULL, NULL};
    (void)unused;
    if (conformance_setup && conformance_setup(&info) != CONFORMANCE_OK) {
        fprintf(stderr, "conformance_setup() failed: %s\n", message);
        _exit(BROKEN);
    }
    write_line("version", "", info.version);
    write_line("device", "", info.device);
}

/* Returns the status of the child, as wait() gives it. */
static int in_child(void (*work)(Job *), Job *job) {
    int status;
    pid_t child;
    if (fflush(results) || (child = fork()) < 0) stop("cannot go on", "no disk or no memory");
    if (child == 0) {
        alarm(SECONDS);
        work(job);
        fflush(stdout);
        _exit(fflush(results) ? BROKEN : ANSWERED);
    }
    if (waitpid(child, &status, 0) < 0) stop("cannot go on", "the child is lost");
    return status;
}

static int answered(int status) { return WIFEXITED(status) && WEXITSTATUS(status) == ANSWERED; }

static void run(Job *job) {
    int status;
    if (!job->call.input || !job->call.output) stop("an operand is missing", job->key);
    if (job->call.inplace && size_of(&job->output) != size_of(&job->input))
        stop("in place, the output must have the input's size", job->key);
    fprintf(results, "%s started\n", job->key); /* in case the whole board goes down */
    remove(job->output.file);
    status = in_child(answer, job);
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM)
        fprintf(results, "%s timeout no answer within %d s\n", job->key, SECONDS);
    else if (WIFSIGNALED(status))
        fprintf(results, "%s crashed killed by signal %d\n", job->key, WTERMSIG(status));
    else if (!answered(status))
        fprintf(results, "%s crashed exited with status %d\n", job->key, WEXITSTATUS(status));
}

/* The whole manifest at once: a child that calls exit() would move a shared file's position. */
static char *read_manifest(void) {
    struct stat about;
    FILE *file = fopen("manifest.txt", "rb");
    char *text = file && !fstat(fileno(file), &about) ? (char *)calloc(about.st_size + 1, 1) : NULL;
    if (!text || fread(text, 1, about.st_size, file) != (size_t)about.st_size)
        stop("cannot be read", "name the folder that `conformance export` wrote");
    fclose(file);
    return text + (strncmp(text, "\xEF\xBB\xBF", 3) ? 0 : 3);
}

int main(int argc, char **argv) {
    static Job job;
    const uint16_t one = 1;
    char *line, *rest;
    int format, calls = 0;
    if (argc != 2 || chdir(argv[1]) || !*(const char *)&one || conformance_abi() > CONFORMANCE_ABI) {
        fprintf(stderr, "usage: board DIR, on a little-endian machine, with ABI 1 kernels\n");
        return BROKEN;
    }
    line = read_manifest();
    line_number = 1;
    if (sscanf(line, "conformance-export %d", &format) != 1 || format != FORMAT)
        stop("unknown format", "rebuild this program, or export again");
    mkdir("outputs", 0777); /* a copy may have dropped the empty folder */
    remove("results.txt");
    if (!(results = fopen("results.txt", "a"))) stop("cannot be written", "results.txt");
    if (!answered(in_child(describe, NULL))) stop("the kernels cannot start", "no call was made");

    for (rest = strchr(line, '\n'); rest;) {
        const char *keyword;
        line = rest + 1;
        line_number++;
        if ((rest = strchr(line, '\n'))) *rest = '\0';
        if (!(keyword = strtok(line, " \t\r"))) continue;
        if (!strcmp(keyword, "call")) {
            memset(&job, 0, sizeof job);
            strcpy(job.key, next_word());
        } else if (!strcmp(keyword, "run")) {
            run(&job);
            calls++;
        } else if (!strcmp(keyword, "end")) {
            if (next_integer(INT32_MAX) != calls) stop("calls are missing", "copy it again");
            if (fclose(results)) stop("cannot be written", "results.txt");
            printf("%d calls made\n", calls);
            return 0;
        } else read_field(&job, keyword);
    }
    stop("the file is cut short", "it has no `end` line");
    return BROKEN;
}
