package org.damat.campaign.outcome;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FailureLinesTest {
    /** Lines that start with "!" must be picked, and no others. */
    @ParameterizedTest
    @ValueSource(strings = {"""
        link.c:9:test_open:PASS
        !link.c:14:test_crc:FAIL: Expected 10 Was 11
        link.c:20:test_close:PASS
        3 Tests 1 Failures 0 Ignored
        """, """
        [ RUN      ] Link.First
        !google.cpp:12: Failure
        !Expected equality of these values:
        !  item(0)
        ![  FAILED  ] Link.First (0 ms)
        [----------] 1 test from Link (0 ms total)
        """, """
        !____________ test_parse[a] ____________
        !tests/test_link.py:11: in test_parse
        !    assert "::" in text
        !E   AssertionError: assert '::' in 'a'
        ======= short test summary info =======
        FAILED tests/test_link.py::test_parse[a] - AssertionError
        """, """
        [INFO] Results:
        ![ERROR] Failures:
        ![ERROR]   LinkTest.value:22 expected: <11> but was: <10>
        [INFO]
        [ERROR] Failed to execute goal
        """, """
        !Failures (1):
        !  JUnit Jupiter:LinkTest:value()
        !    => org.opentest4j.AssertionFailedError: expected: <11> but was: <10>
               org.junit.jupiter.api.AssertEquals.failNotEqual(AssertEquals.java:197)
        !       sample.LinkTest.value(LinkTest.java:22)

        Test run finished after 60 ms
        """, """
        !FAILED Wrong value
        !tests/link.robot:13: 10 != 11

        ------------------------------------
        1 test, 0 passed, 1 failed
        """, """
        !link: link.c:7: main: Assertion `size == 4' failed.
        0% tests passed, 1 tests failed out of 1
        """})
    void theFailingCaseAndItsAssertionArePicked(String marked) {
        String expected = marked.lines()
                .filter(line -> line.startsWith("!"))
                .map(line -> line.substring(1))
                .collect(joining("\n"));

        assertThat(FailureLines.in("started\n" + marked.replaceAll("(?m)^!", "") + "cleaning up\n".repeat(30)))
                .contains(expected);
    }

    @Test
    void otherOutputHasNone() {
        assertThat(FailureLines.in("connection failed\n0 Failures\nnot ok 3 # TODO later\n"))
                .isEmpty();
    }
}
