/* Code for the processor that it runs on. */
#pragma once

/* Compiles a function for processors with AVX2 too; the loader chooses. Fused multiply-add stays
 * off, so both give the same bits. The loader chooses before a sanitizer is ready, so those builds
 * have the plain one alone, and the tests therefore run both. */
#if defined(__x86_64__) && defined(__gnu_linux__) && !defined(__clang__) &&                        \
    !defined(__SANITIZE_ADDRESS__) && !defined(__SANITIZE_THREAD__)
#define CW_VECTORISED __attribute__((target_clones("avx2", "default"), flatten))
#else
#define CW_VECTORISED
#endif
