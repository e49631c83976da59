// Written by damat from the fault-model table; edit the table, not this file.
package damat;

<#list imports as line>
${line}
</#list>

/**
 * The probes. They do nothing outside a test that damat runs, unless DAMAT_MUTANT is set. A probe changes the
 * message in place and returns it. It takes the remaining bytes of a ByteBuffer and the readable bytes of Netty's
 * ByteBuf, and moves no position. A ByteBuf is declared as a Comparable, so that this class needs no library.
 */
public final class DamatProbes {
    private static final Interpreter PROBES =
            new Interpreter(0x${tableHash}L, 0x${buildId}L, DamatProbes::rows, Variables.completed(System.getenv(), 0x${tableHash}L));
    private static final NettyBuffers NETTY = new NettyBuffers(PROBES);

    private DamatProbes() {}

    /** A state machine went from one state to another on that input, and now shows that output, which may be null. */
    public static void transition(String machine, String from, String input, String to, String output) {
        PROBES.notes.texts('T', machine, from, input, to, output);
    }
<#list probes as probe>
  <#assign number = probe?index, name = "_FM_" + probe.name()>

    public static byte[] mutate${name}(byte[] message) {
        return message == null ? null : mutate${name}(message, 0, message.length);
    }

    public static byte[] mutate${name}(byte[] array, int offset, int length) {
        PROBES.mutate(${number}, array, offset, length);
        return array;
    }

    public static ByteBuffer mutate${name}(ByteBuffer message) {
        PROBES.mutate(${number}, message);
        return message;
    }

    public static <B extends Comparable<? super B>> B mutate${name}(B byteBuf) {
        NETTY.mutate(${number}, byteBuf);
        return byteBuf;
    }

    /** What to send in the message's place: nothing if it is dropped, and more than one if it is duplicated. */
    public static List<byte[]> deliver${name}(byte[] message) {
        return PROBES.deliverArrays(${number}, message);
    }

    public static List<ByteBuffer> deliver${name}(ByteBuffer message) {
        return PROBES.deliver(${number}, message);
    }

    /** The caller must release each buffer that it gets, and its own too. */
    @SuppressWarnings("unchecked")
    public static <B extends Comparable<B>> List<B> deliver${name}(Comparable<B> byteBuf) {
        return (List<B>) (List<?>) NETTY.deliver(${number}, byteBuf);
    }
  <#if probe.takesAnIdentifier()>

    public static byte[] mutate${name}_id(int identifier, byte[] message) {
        PROBES.mutate(${number}, Integer.toUnsignedLong(identifier), message == null ? null : ByteBuffer.wrap(message));
        return message;
    }

    public static byte[] mutate${name}_id(int identifier, byte[] array, int offset, int length) {
        ByteBuffer message = array == null || length < 0 ? null : ByteBuffer.wrap(array, offset, length);
        PROBES.mutate(${number}, Integer.toUnsignedLong(identifier), message);
        return array;
    }

    public static List<byte[]> deliver${name}_id(int identifier, byte[] message) {
        return PROBES.deliverArrays(${number}, Integer.toUnsignedLong(identifier), message);
    }
  </#if>
</#list>

    private static String rows() {
        return String.join(""<#list constants as constant>,
                "${constant}"</#list>);
    }
<#list classes as source>

${source}<#rt>
</#list>
}
