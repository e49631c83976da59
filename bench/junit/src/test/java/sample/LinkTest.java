package sample;

import static org.junit.jupiter.api.Assertions.assertEquals;

import org.junit.jupiter.api.Test;

/** Each test checks two bytes of eight, and no test the last two. */
class LinkTest {
    private final byte[] frame = Link.send(new byte[8]);

    @Test
    void header() {
        assertEquals(0, frame[0] + frame[1]);
    }

    @Test
    void address() {
        assertEquals(0, frame[2] + frame[3]);
    }

    @Test
    void value() {
        assertEquals(0, frame[4] + frame[5]);
    }
}
