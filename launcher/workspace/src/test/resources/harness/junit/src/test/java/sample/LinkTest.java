package sample;

import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Nested;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Each name ends in the status that damat must get for it. */
class LinkTest {
    static boolean connected;

    @ParameterizedTest
    @ValueSource(ints = {10, 11})
    void value(int value) {
        assertEquals(11, value);
    }

    @Test
    @Tag("slow")
    void board77() {
        assumeTrue(!(System.getenv("BOARD") + System.getProperty("mode") + Integer.getInteger("port"))
                .equals("nonetwo words7"));
    }

    @Test
    @Tag("manual")
    void leftOut1() {}

    @Test
    @Timeout(1)
    void late124() throws InterruptedException {
        Thread.sleep(600_000);
    }

    @Nested
    @TestMethodOrder(MethodOrderer.MethodName.class)
    class Session {
        @Test
        void a0() {
            connected = true;
        }

        @Test
        void b0() {
            assertEquals(true, connected);
        }
    }
}
