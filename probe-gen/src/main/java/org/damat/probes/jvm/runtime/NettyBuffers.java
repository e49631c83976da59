package org.damat.probes.jvm.runtime;

import java.lang.reflect.InvocationTargetException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Probes Netty's ByteBuf. It uses reflection, so that the probes need no library and a relocated Netty works too. */
final class NettyBuffers {
    private final Interpreter probes;

    NettyBuffers(Interpreter probes) {
        this.probes = probes;
    }

    /** Works on a copy and writes that back, because a composite buffer has no single array. */
    void mutate(int model, @Nullable Object buffer) {
        if (buffer == null || !probes.concerns(model)) {
            return;
        }
        try {
            Class<?> type = byteBufClass(buffer);
            if ((boolean) type.getMethod("isReadOnly").invoke(buffer)) {
                throw probes.readOnlyFailure();
            }
            byte[] before = readableBytes(type, buffer);
            byte[] after = before.clone();
            probes.mutate(model, after, 0, after.length);
            if (!Arrays.equals(before, after)) {
                type.getMethod("setBytes", int.class, byte[].class).invoke(buffer, readerIndex(type, buffer), after);
            }
        } catch (ReflectiveOperationException refused) {
            throw failure(refused);
        }
    }

    /** The caller owns each buffer that is returned, and still owns its own. */
    List<Object> deliver(int model, Object buffer) {
        try {
            Class<?> type = byteBufClass(buffer);
            if (!probes.concerns(model)) {
                return List.of(type.getMethod("retainedDuplicate").invoke(buffer));
            }
            Class<?> unpooled = Class.forName(type.getPackageName() + ".Unpooled", true, type.getClassLoader());
            List<Object> delivered = new ArrayList<>();
            for (byte[] bytes : probes.deliverArrays(model, readableBytes(type, buffer))) {
                Object out = unpooled.getMethod("buffer", int.class).invoke(null, bytes.length);
                delivered.add(type.getMethod("writeBytes", byte[].class).invoke(out, (Object) bytes));
            }
            return List.copyOf(delivered);
        } catch (ReflectiveOperationException refused) {
            throw failure(refused);
        }
    }

    private Class<?> byteBufClass(Object buffer) {
        for (Class<?> type = buffer.getClass(); type != null; type = type.getSuperclass()) {
            if (type.getName().endsWith(".buffer.ByteBuf")) {
                return type;
            }
        }
        throw probes.failure(
                new IllegalArgumentException("A probe takes a byte[], a ByteBuffer or Netty's ByteBuf, not a "
                        + buffer.getClass().getName() + "."));
    }

    private static int readerIndex(Class<?> type, Object buffer) throws ReflectiveOperationException {
        return (int) type.getMethod("readerIndex").invoke(buffer);
    }

    private static byte[] readableBytes(Class<?> type, Object buffer) throws ReflectiveOperationException {
        byte[] bytes = new byte[(int) type.getMethod("readableBytes").invoke(buffer)];
        type.getMethod("getBytes", int.class, byte[].class).invoke(buffer, readerIndex(type, buffer), bytes);
        return bytes;
    }

    private RuntimeException failure(ReflectiveOperationException refused) {
        Throwable cause = refused instanceof InvocationTargetException ? refused.getCause() : refused;
        return probes.failure(new IllegalArgumentException("A probe could not use this ByteBuf: " + cause, cause));
    }
}
