package sample;

import org.junit.Assert;
import org.junit.Assume;
import org.junit.Test;
import org.junit.runner.RunWith;
import org.junit.runners.Parameterized;

/** Each parameter is the status that damat must get for it. */
@RunWith(Parameterized.class)
public class LinkTest {
    @Parameterized.Parameter
    public int status;

    @Parameterized.Parameters(name = "{0}")
    public static Object[] statuses() {
        return new Object[] {0, 1, 77};
    }

    @Test
    public void ends() {
        Assume.assumeTrue(status != 77);
        Assert.assertEquals(0, status);
    }
}
