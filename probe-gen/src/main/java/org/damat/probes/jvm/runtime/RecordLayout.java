package org.damat.probes.jvm.runtime;

/** Where everything is in the record, in bytes. It is {@code damat_record} in the C runtime's record.h. */
public final class RecordLayout {
    /** "DAMATR" and the version, "01". */
    public static final long MAGIC = 0x31305254414D4144L;

    public static final int EXPECTED = 8;
    public static final int STAMPED = 32;
    public static final int UNSTAMPED = 40;
    public static final int OTHER_IDENTITIES = 48;
    public static final int OTHER_IDENTITY = 56;
    public static final int ACTIVE_CALLS = 80;
    public static final int SHORT_CALLS = 88;
    public static final int APPLICATIONS = 96;
    public static final int FIRST_CLAIMED = 104;
    public static final int FIRST_COMPLETE = 112;

    /** Before, after and line. */
    public static final int FIRST_CHANGE = 120;

    public static final int FIRST_FILE = 144;
    public static final int FILE_BYTES = 192;

    /** A byte for each obstacle that an intercepting wrapper has met. */
    public static final int OBSTACLES = 336;

    public static final int SEED = 352;
    public static final int UNDONE = 360;

    /** Bytes, of which one stays set if a probe's own read or write was fatal. */
    public static final int MARKS = 368;

    public static final int HEAD_BYTES = 400;
    public static final int SAMPLES = 8;
    public static final int SAMPLE_BYTES = 288;

    public static final int UNPROBED_PROGRAMS = 16;
    public static final int PROGRAM_BYTES = 32;

    static final int UNMATCHED = 0;
    static final int SIGNED = 1;
    private static final int NOTICES = 5;

    final int models;
    private final int mutants;
    private final int items;

    public RecordLayout(int models, int mutants, int items) {
        this.models = models;
        this.mutants = mutants;
        this.items = items;
    }

    public int calls(int model) {
        return HEAD_BYTES + 8 * model;
    }

    /** Of the word that holds the mutant's bit. */
    public int wouldApply(int mutant) {
        return calls(models) + mutant / 64 * 8;
    }

    /** Count, inverted lowest rank, highest rank and digest. */
    public int values(int number) {
        return wouldApply(mutants + 63) + 32 * number;
    }

    /** Claim, bytes kept, whether those are all, and the bytes. */
    public int sample(int model, int slot) {
        return values(2 * items + 1) + (model * SAMPLES + slot) * (24 + SAMPLE_BYTES);
    }

    /** They follow the samples of no model, which follow those of the last. */
    public int notice(int kind) {
        return sample(models + 1, 0) + 8 * kind;
    }

    /** A letter for the reason, and the program's name. */
    public int unprobedProgram(int index) {
        return notice(NOTICES) + PROGRAM_BYTES * index;
    }

    public int bytesWhileObserving() {
        return unprobedProgram(UNPROBED_PROGRAMS);
    }
}
