/* Keeps apart what --build leaves out of its copy of the executable. See executable.h. */
SECTIONS {
    .readline.text : { readlineCode = .; *libreadline.a:*(.text .text.*) readlineCodeEnd = .; }
} INSERT AFTER .text;

SECTIONS {
    .readline.rodata : { readlineConstants = .; *libreadline.a:*(.rodata .rodata.*) readlineConstantsEnd = .; }
} INSERT AFTER .rodata;

SECTIONS {
    .readline.data : { readlineData = .; *libreadline.a:*(.data .data.*) readlineDataEnd = .; }
} INSERT AFTER .data;

/* The last segment, so that an image of any size can take its place. */
SECTIONS {
    .image ALIGN(CONSTANT(MAXPAGESIZE)) + CONSTANT(MAXPAGESIZE) : { *base_image.S.o(.rodata) }
} INSERT AFTER .bss;
