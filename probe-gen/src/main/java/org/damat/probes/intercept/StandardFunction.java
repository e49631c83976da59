package org.damat.probes.intercept;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** The functions of the C library that a row can name with no signature. The C runtime has a constant for each. */
enum StandardFunction {
    WRITE,
    WRITEV,
    PWRITE,
    PWRITEV,
    SEND,
    SENDTO,
    SENDMSG,
    SENDMMSG,
    READ,
    READV,
    PREAD,
    PREADV,
    RECV,
    RECVFROM,
    RECVMSG,
    RECVMMSG;

    /** It also knows the symbols that a compiler substitutes, such as {@code pread64} and {@code __read_chk}. */
    static Optional<StandardFunction> find(String symbol) {
        String name = symbol.replaceAll("^__(.*)_chk$", "$1").replaceAll("^(p\\w+?)(64v2|64|2)$", "$1");
        return Stream.of(values())
                .filter(function -> function.getSymbol().equals(name))
                .findFirst();
    }

    String getSymbol() {
        return name().toLowerCase(Locale.ROOT);
    }

    boolean isReceiving() {
        return compareTo(READ) >= 0;
    }

    boolean hasOffset() {
        return name().startsWith("P");
    }

    /** All that a row with this function probes: itself, and the forms that take several parts or messages. */
    List<StandardFunction> getVariants() {
        return switch (this) {
            case WRITE -> List.of(this, WRITEV);
            case PWRITE -> List.of(this, PWRITEV);
            case SEND, SENDTO -> List.of(this, SENDMSG, SENDMMSG);
            case SENDMSG -> List.of(this, SENDMMSG);
            case READ -> List.of(this, READV);
            case PREAD -> List.of(this, PREADV);
            case RECV, RECVFROM -> List.of(this, RECVMSG, RECVMMSG);
            case RECVMSG -> List.of(this, RECVMMSG);
            case WRITEV, PWRITEV, SENDMMSG, READV, PREADV, RECVMMSG -> List.of(this);
        };
    }

    /** The parameters that all variants have, in effect. */
    String getSignature() {
        return "ssize_t (int descriptor, " + (isReceiving() ? "" : "const ") + "void *buffer, size_t size)";
    }
}
