// Calls that Swift's Glibc module lacks, most because it is built without _GNU_SOURCE.
#include <fcntl.h>
#include <libintl.h>
#include <linux/fs.h>
#include <stddef.h>

int renameat2(int from_directory, const char *from, int to_directory, const char *to,
              unsigned flags);

void *memmem(const void *text, size_t length, const void *part, size_t part_length);

int malloc_trim(unsigned long spare);
int mallopt(int option, int value);

int sync_file_range(int descriptor, long long offset, long long length, unsigned flags);

// SYNC_FILE_RANGE_WRITE
static const unsigned SALON_START_WRITING = 2;
static const unsigned long SALON_CLONE_FILE = FICLONE;
static const unsigned SALON_RENAME_EXCHANGE = RENAME_EXCHANGE;
// O_PATH
static const int SALON_OPEN_PATH_ONLY = __O_PATH;
// M_ARENA_MAX
static const int SALON_MOST_HEAPS = -8;
// M_MMAP_THRESHOLD
static const int SALON_LARGEST_HEAP_BLOCK = -3;
// M_TRIM_THRESHOLD
static const int SALON_MOST_SPARE_BYTES = -1;
