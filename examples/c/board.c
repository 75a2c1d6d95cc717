/* `board DIR` makes the calls that `conformance export` wrote to DIR, and writes the answers there.
 *
 * Link it with your kernels. It needs POSIX and a little-endian machine. Each call runs in a
 * process of its own, so a crash or a hang costs only that call.
 */
#define _POSIX_C_SOURCE 200809L

#include <ctype.h>
#include <errno.h>
#include <inttypes.h>
#include <signal.h>
#include <stddef.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "conformance_kernels.h"

/* What the kernels do not define is NULL. */
#pragma weak conformance_setup
#pragma weak conformance_find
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
enum { FORMAT = 2, MAX_RANK = CONFORMANCE_MAX_RANK, WORD = 64, BROKEN = 2, ANSWERED = 99 };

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
    conformance_operand named; /* first, so that a pointer to it is one to the whole */
    char file[2 * WORD];
    int64_t shape[MAX_RANK];
    conformance_tensor tensor;
} Operand;

/* A `function` record fills `call`, and an `operator` record fills `operation`. */
typedef struct {
    char key[WORD];
    int function;
    Operand input, indices, output;
    double ratios[MAX_RANK];
    conformance_call call;

    const conformance_operand **inputs, **outputs;
    const conformance_attribute **attributes;
    int32_t stated; /* how many of the attributes are not resolved ones */
    conformance_operation operation;
} Job;

/* What the job has allocated. The union aligns what follows it. */
typedef union Block {
    union Block *next;
    long double aligned;
} Block;

static Job job;
static Block *blocks;
static FILE *results;
static int line_number;
static int64_t line_length;

/* Reading the manifest */

static void stop(const char *problem, const char *what) {
    fprintf(stderr, "manifest.txt:%d: %s: %s\n", line_number, problem, what);
    exit(BROKEN);
}

static void *keep(size_t size) {
    Block *block = (Block *)calloc(1, sizeof *block + size);
    if (!block) stop("cannot go on", "no memory");
    block->next = blocks;
    blocks = block;
    return block + 1;
}

/* The list with room for one more item, and for a NULL after it. */
static void *grown(void *list, int32_t count) {
    size_t size = (size_t)count * sizeof(void *);
    void *larger;
    if (count & (count - 1)) return list; /* it doubles at each power of two */
    larger = keep(2 * size + 2 * sizeof(void *));
    return count ? memcpy(larger, list, size) : larger;
}

static void start_job(void) {
    while (blocks) {
        Block *next = blocks->next;
        free(blocks);
        blocks = next;
    }
    memset(&job, 0, sizeof job);
}

static const char *next_word(void) {
    const char *word = strtok(NULL, " \t\r\n");
    if (!word || strlen(word) >= WORD) stop("a word is missing or too long", word ? word : "");
    return word;
}

/* Percent-encoded, of any length, and decoded where it lies. None is the empty text. */
static const char *next_text(void) {
    char *text = strtok(NULL, " \t\r\n"), *to = text;
    if (!text) return "";
    for (const char *from = text; *from; from++) {
        unsigned code = (unsigned char)*from;
        if (code == '%') {
            if (!isxdigit((unsigned char)from[1]) || !isxdigit((unsigned char)from[2]))
                stop("not percent-encoded", from);
            sscanf(from + 1, "%2x", &code);
            from += 2;
        }
        *to++ = (char)code;
    }
    *to = '\0';
    return text;
}

static int64_t next_between(int64_t least, int64_t most) {
    const char *word = next_word();
    char *end;
    int64_t value;
    errno = 0;
    value = strtoll(word, &end, 10);
    if (*end || errno || value < least || value > most) stop("not a number in range", word);
    return value;
}

static int64_t next_integer(int64_t most) { return next_between(0, most); }

static double next_number(void) {
    const char *word = next_word();
    char *end;
    double value = strtod(word, &end);
    if (*end) stop("not a number", word);
    return value;
}

static int place_of(const char *word, const char *const *names, int count) {
    for (int i = 0; i < count; i++)
        if (!strcmp(word, names[i])) return i;
    stop("unknown word", word);
    return 0;
}

static int next_of(const char *const *names, int count) {
    return place_of(next_word(), names, count);
}

/* Returns the rank. */
static int32_t read_shape(int64_t *shape) {
    int32_t rank = (int32_t)next_integer(MAX_RANK);
    for (int i = 0; i < rank; i++) shape[i] = next_integer(INT64_MAX);
    return rank;
}

/* Negative if a length is, or if this machine could not count the bytes. */
static int64_t count_of(int32_t rank, const int64_t *shape) {
    const int64_t most = PTRDIFF_MAX / 16;
    int64_t count = 1;
    for (int i = 0; i < rank; i++)
        if (shape[i] <= 0) return shape[i] ? -1 : 0;
    for (int i = 0; i < rank; i++) {
        if (shape[i] > most / count) return -1;
        count *= shape[i];
    }
    return count;
}

/* Returns whether there can be such a tensor. */
static int set_form(Operand *operand, int32_t dtype, int32_t rank, const int64_t *shape) {
    conformance_tensor *tensor = &operand->tensor;
    if (dtype < 1 || dtype > COUNT(DTYPES) || rank < 0 || rank > MAX_RANK) return 0;
    for (int i = 0; i < rank; i++)
        if ((operand->shape[i] = shape[i]) < 0) return 0;
    tensor->dtype = dtype;
    tensor->item_size = ITEM_SIZES[dtype - 1];
    tensor->rank = rank;
    tensor->shape = operand->shape;
    tensor->count = count_of(rank, shape);
    return tensor->count >= 0;
}

static void read_form(Operand *operand) {
    int64_t shape[MAX_RANK];
    int32_t dtype = next_of(DTYPES, COUNT(DTYPES)) + 1, rank = read_shape(shape);
    if (!set_form(operand, dtype, rank, shape)) stop("a tensor is too large", job.key);
}

static const conformance_tensor *read_operand(Operand *operand) {
    strcpy(operand->file, next_word());
    if (operand->file[0] == '/' || strstr(operand->file, ".."))
        stop("leads out of the folder", operand->file);
    read_form(operand);
    return &operand->tensor;
}

static Operand *add_operand(const conformance_operand ***list, int32_t *count, const char *name) {
    Operand *operand = (Operand *)keep(sizeof *operand);
    operand->named.name = name;
    operand->named.tensor = &operand->tensor;
    *list = (const conformance_operand **)grown(*list, *count);
    (*list)[(*count)++] = &operand->named;
    return operand;
}

static Operand *add_output(const char *name) {
    int32_t *count = &job.operation.output_count;
    Operand *output = add_operand(&job.outputs, count, name);
    sprintf(output->file, "outputs/%s.%d.bin", job.key, (int)*count - 1);
    return output;
}

static void read_numbers(conformance_attribute *attribute, int are_integers) {
    const char *given = next_word();
    int64_t *shape = (int64_t *)keep(MAX_RANK * sizeof *shape), *integers, count;
    double *numbers;
    if (strcmp(given, "-")) attribute->tensor_dtype = place_of(given, DTYPES, COUNT(DTYPES)) + 1;
    attribute->shape = shape;
    attribute->rank = read_shape(shape);
    attribute->count = count = count_of(attribute->rank, shape);
    if (count < 0 || count > line_length) stop("numbers are missing", attribute->name);
    attribute->numbers = numbers = (double *)keep((size_t)count * sizeof *numbers);
    integers = are_integers ? (int64_t *)keep((size_t)count * sizeof *integers) : NULL;
    attribute->integers = integers;
    for (int64_t i = 0; i < count; i++) {
        if (integers) integers[i] = next_between(INT64_MIN, INT64_MAX);
        numbers[i] = integers ? (double)integers[i] : next_number();
    }
}

static void read_attribute(const char *keyword) {
    conformance_attribute *attribute = (conformance_attribute *)keep(sizeof *attribute);
    int32_t *count = &job.operation.attribute_count;
    int resolved = !strcmp(keyword, "resolved");
    if (resolved) keyword = next_word();
    else if (job.stated++ < *count) stop("it must come before what is resolved", keyword);
    attribute->name = next_text();
    if (!strcmp(keyword, "word")) attribute->word = next_text();
    else if (!strcmp(keyword, "integers")) read_numbers(attribute, 1);
    else if (!strcmp(keyword, "numbers")) read_numbers(attribute, 0);
    else stop("unknown keyword", keyword);
    job.attributes = (const conformance_attribute **)grown(job.attributes, *count);
    job.attributes[(*count)++] = attribute;
}

static void read_operation_field(const char *keyword) {
    if (!strcmp(keyword, "tensor"))
        read_operand(add_operand(&job.inputs, &job.operation.input_count, next_text()));
    else if (!strcmp(keyword, "result")) read_form(add_output(next_text()));
    else read_attribute(keyword);
}

static void read_field(const char *name) {
    conformance_call *call = &job.call;
    if (job.operation.name) read_operation_field(name);
    else if (!strcmp(name, "operator")) job.operation.name = next_text();
    else if (!strcmp(name, "function")) job.function = next_of(FUNCTIONS, COUNT(FUNCTIONS));
    else if (!strcmp(name, "input")) call->input = read_operand(&job.input);
    else if (!strcmp(name, "indices")) call->indices = read_operand(&job.indices);
    else if (!strcmp(name, "output")) call->output = read_operand(&job.output);
    else if (!strcmp(name, "mode")) call->mode = next_of(MODES, COUNT(MODES)) + 1;
    else if (!strcmp(name, "channels_last")) call->channels_last = (int32_t)next_integer(1);
    else if (!strcmp(name, "align_corners")) call->align_corners = (int32_t)next_integer(1);
    else if (!strcmp(name, "align_mode")) call->align_mode = (int32_t)next_integer(1);
    else if (!strcmp(name, "antialias")) call->antialias = (int32_t)next_integer(1);
    else if (!strcmp(name, "inplace")) call->inplace = (int32_t)next_integer(1);
    else if (!strcmp(name, "ratios")) {
        int64_t count = next_integer(MAX_RANK);
        for (int i = 0; i < count; i++) job.ratios[i] = next_number();
        call->ratios = job.ratios;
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

static int fail(char *message, const char *text) {
    return conformance_say(message, CONFORMANCE_FAILED, text);
}

static int lack(char *message, const char *format, const char *name) {
    snprintf(message, CONFORMANCE_MESSAGE_SIZE, format, name);
    return CONFORMANCE_UNSUPPORTED;
}

static int set_up(char *message) {
    conformance_info info = {message, NULL, NULL};
    return !conformance_setup || conformance_setup(&info) == CONFORMANCE_OK;
}

static int call_function(char *message) {
    if (!KERNELS[job.function])
        return lack(message, "the board has no conformance_%s()", FUNCTIONS[job.function]);
    if (!set_up(message)) return CONFORMANCE_FAILED;
    if (!load(&job.input) || (job.call.indices && !load(&job.indices)))
        return fail(message, "an input cannot be read in full");
    if (job.call.inplace) job.output.tensor.data = job.input.tensor.data;
    else if (!allocate(&job.output)) return fail(message, "out of memory");
    job.call.message = message;
    return KERNELS[job.function](&job.call);
}

static const conformance_operand **listed; /* the manifest's outputs, for their names */
static int32_t listed_count;
static int malformed;

static int declare(int32_t dtype, int32_t rank, const int64_t *shape) {
    int32_t place = job.operation.output_count;
    Operand *output = add_output(place < listed_count ? listed[place]->name : "out");
    malformed |= (rank && !shape) || !set_form(output, dtype, rank, shape);
    return malformed ? CONFORMANCE_FAILED : CONFORMANCE_OK;
}

/* What the kernel declares replaces the manifest's outputs. */
static int infer_outputs(conformance_kernel infer, const char *name) {
    conformance_operation bare = job.operation;
    int status;
    listed = job.outputs;
    listed_count = job.operation.output_count;
    bare.output_count = job.operation.output_count = 0;
    bare.attribute_count = job.stated;
    bare.name = name;
    bare.declare = declare;
    status = infer(&bare);
    if (status == CONFORMANCE_OK && (malformed || !job.operation.output_count))
        return fail(bare.message, "it declared no output, or an impossible one");
    return status;
}

static int call_operator(char *message) {
    conformance_operation *op = &job.operation;
    conformance_kernel kernel = NULL, infer = NULL;
    char *infer_name = (char *)keep(strlen(op->name) + sizeof "_infer");
    int status;
    sprintf(infer_name, "%s_infer", op->name);
    if (!set_up(message)) return CONFORMANCE_FAILED;
    if (conformance_abi() >= 2 && conformance_find) kernel = conformance_find(op->name);
    if (!kernel) return lack(message, "the board has no kernel %s", op->name);
    if (!strstr(infer_name, "_grad_infer")) infer = conformance_find(infer_name);
    if (!infer && !op->output_count)
        return lack(message, "an invalid or open call needs %s()", infer_name);
    op->message = message;
    op->inputs = job.inputs;
    op->attributes = job.attributes;
    for (int i = 0; i < op->input_count; i++)
        if (!load((Operand *)job.inputs[i]))
            return fail(message, "an input cannot be read in full");
    if (infer && (status = infer_outputs(infer, infer_name)) != CONFORMANCE_OK) return status;
    op->outputs = job.outputs;
    for (int i = 0; i < op->output_count; i++)
        if (!allocate((Operand *)job.outputs[i])) return fail(message, "out of memory");
    return kernel(op);
}

/* NULL after the last. */
static const Operand *output_at(int place) {
    if (!job.operation.name) return place ? NULL : &job.output;
    return place < job.operation.output_count ? (const Operand *)job.outputs[place] : NULL;
}

static void write_line(const char *first, const char *second, const char *text) {
    if (text) fprintf(results, "%s %s%.*s\n", first, second, (int)strcspn(text, "\r\n"), text);
}

static void answer(void) {
    char text[CONFORMANCE_MESSAGE_SIZE + 2] = " ", *message = text + 1;
    int status = job.operation.name ? call_operator(message) : call_function(message);
    if (status < 0 || status >= COUNT(STATUSES)) status = CONFORMANCE_FAILED;
    for (int place = 0; status == CONFORMANCE_OK && output_at(place); place++)
        if (!save(output_at(place))) status = fail(message, "the output cannot be written");
    if (status != CONFORMANCE_OK) {
        write_line(job.key, STATUSES[status], text);
        return;
    }
    fprintf(results, "%s ok", job.key);
    for (int place = 0; output_at(place); place++) {
        const conformance_tensor *output = &output_at(place)->tensor;
        fprintf(results, " %s %d", DTYPES[output->dtype - 1], (int)output->rank);
        for (int i = 0; i < output->rank; i++) fprintf(results, " %" PRId64, output->shape[i]);
    }
    fputc('\n', results);
}

static void describe(void) {
    char message[CONFORMANCE_MESSAGE_SIZE] = "";
    conformance_info info = {message, NULL, NULL};
    if (conformance_setup && conformance_setup(&info) != CONFORMANCE_OK) {
        fprintf(stderr, "conformance_setup() failed: %s\n", message);
        _exit(BROKEN);
    }
    write_line("version", "", info.version);
    write_line("device", "", info.device);
}

/* Returns the status of the child, as wait() gives it. */
static int in_child(void (*work)(void)) {
    int status;
    pid_t child;
    if (fflush(results) || (child = fork()) < 0) stop("cannot go on", "no disk or no memory");
    if (child == 0) {
        alarm(SECONDS);
        work();
        fflush(stdout);
        _exit(fflush(results) ? BROKEN : ANSWERED);
    }
    if (waitpid(child, &status, 0) < 0) stop("cannot go on", "the child is lost");
    return status;
}

static int answered(int status) { return WIFEXITED(status) && WEXITSTATUS(status) == ANSWERED; }

static void run(void) {
    int status;
    if (!job.key[0]) stop("it belongs to no call", "run");
    if (!job.operation.name && !(job.call.input && job.call.output))
        stop("an operand is missing", job.key);
    if (job.call.inplace && size_of(&job.output) != size_of(&job.input))
        stop("in place, the output must have the input's size", job.key);
    fprintf(results, "%s started\n", job.key); /* in case the whole board goes down */
    for (int place = 0; output_at(place); place++) remove(output_at(place)->file);
    status = in_child(answer);
    if (WIFSIGNALED(status) && WTERMSIG(status) == SIGALRM)
        fprintf(results, "%s timeout no answer within %d s\n", job.key, SECONDS);
    else if (WIFSIGNALED(status))
        fprintf(results, "%s crashed killed by signal %d\n", job.key, WTERMSIG(status));
    else if (!answered(status))
        fprintf(results, "%s crashed exited with status %d\n", job.key, WEXITSTATUS(status));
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
    const uint16_t one = 1;
    char *line, *rest;
    int format, calls = 0;
    if (argc != 2 || chdir(argv[1]) || !*(const char *)&one || conformance_abi() > CONFORMANCE_ABI) {
        fprintf(stderr, "usage: board DIR, on a little-endian machine, with kernels of its ABI\n");
        return BROKEN;
    }
    line = read_manifest();
    line_number = 1;
    if (sscanf(line, "conformance-export %d", &format) != 1 || format < 1 || format > FORMAT)
        stop("unknown format", "rebuild this program, or export again");
    mkdir("outputs", 0777); /* a copy may have dropped the empty folder */
    remove("results.txt");
    if (!(results = fopen("results.txt", "a"))) stop("cannot be written", "results.txt");
    if (!answered(in_child(describe))) stop("the kernels cannot start", "no call was made");

    for (rest = strchr(line, '\n'); rest;) {
        const char *keyword;
        line = rest + 1;
        line_number++;
        if ((rest = strchr(line, '\n'))) *rest = '\0';
        line_length = (int64_t)strlen(line);
        if (!(keyword = strtok(line, " \t\r"))) continue;
        if (!strcmp(keyword, "call")) {
            start_job();
            strcpy(job.key, next_word());
            if (strchr(job.key, '/')) stop("leads out of the folder", job.key);
        } else if (!strcmp(keyword, "run")) {
            run();
            calls++;
        } else if (!strcmp(keyword, "end")) {
            if (next_integer(INT32_MAX) != calls) stop("calls are missing", "copy it again");
            if (fclose(results)) stop("cannot be written", "results.txt");
            printf("%d calls made\n", calls);
            return 0;
        } else read_field(keyword);
    }
    stop("the file is cut short", "it has no `end` line");
    return BROKEN;
}
