package org.damat.fuzz.monitor;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PrintedReportsTest {
    private static final String FRAMES = """

                #0 0x55d1 in operator new[](unsigned long) (/tmp/station+0xdc3ad)
                #1 0x55e2 in reserve /src/frame.c:12
            """;
    private static final String LEAK = "==7==ERROR: LeakSanitizer: detected memory leaks" + FRAMES;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            : heap-buffer-overflow on address 0x6020 | heap-buffer-overflow | heap-buffer-overflow
            : requested allocation size 0xff00 (0x800 adjusted) exceeds | allocation-size-too-big | allocation-size-too-big
            : allocator is out of memory trying to allocate 0x7000 bytes | out-of-memory | out-of-memory
            : calloc parameters overflow: count * size (-1 * 8) | calloc-overflow | calloc parameters overflow
            : invalid alignment requested in aligned_alloc: 3 | invalid-alignment | invalid-alignment
            : requested allocation size 0xff00 exceeds | '' | requested allocation size
            ' failed to allocate 0x9000 (36864) bytes' | '' | failed to allocate
            """)
    void everyErrorIsAFindingWhoseCauseHasNoSizeInIt(String rest, String summary, String kind) {
        String report = "==7==ERROR: AddressSanitizer" + rest + FRAMES
                + (summary.isEmpty() ? "" : "SUMMARY: AddressSanitizer: " + summary + " /src/frame.c:12");

        assertThat(PrintedReports.sanitizer(LEAK + report).map(Symptom::cause))
                .contains("AddressSanitizer: " + kind + " in reserve at frame.c:12");
    }

    @Test
    void aLeakIsToldApartAndAnAllocationThatMayFailIsNothing() {
        assertThat(PrintedReports.sanitizer(LEAK + "==7==WARNING: AddressSanitizer failed to allocate 0xff00 bytes"))
                .isEmpty();
        assertThat(PrintedReports.leak(LEAK).map(Symptom::cause))
                .contains("LeakSanitizer: detected memory leaks in reserve at frame.c:12");
    }
}
