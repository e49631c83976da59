package org.damat.probes.source;

import java.util.HexFormat;
import java.util.Map;
import org.apache.commons.lang3.StringUtils;

/** What changes in the probes' source from build to build. Firmware has no other way to learn the seed. */
public record Stamp(long build, long seed) {
    /** Of source that belongs to no build. */
    public static final Stamp NONE = new Stamp(0, 0);

    /** What a template puts where the two numbers go, so that a large source is rendered only once. */
    public static final Map<String, String> BLANKS = Map.of("buildId", "@build id@", "seed", "@seed@");

    public String fillIn(String rendered) {
        HexFormat hex = HexFormat.of();
        return StringUtils.replaceEach(
                rendered,
                new String[] {BLANKS.get("buildId"), BLANKS.get("seed")},
                new String[] {hex.toHexDigits(build), hex.toHexDigits(seed)});
    }
}
