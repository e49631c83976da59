package org.damat.probes.markers;

import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.damat.faults.problem.BadInputException;
import org.damat.faults.problem.Problem;
import org.damat.faults.problem.Problems;
import org.damat.probes.header.Header;

/** Takes out what was inserted, and nothing else. Where an edit has made that uncertain, it refuses. */
public final class Removal {
    private static final int LONGEST_CALL = 4000;
    private static final Pattern SPAN =
            Pattern.compile("(?s)" + Pattern.quote(SourceText.OPEN) + ".*?" + Pattern.quote(SourceText.CLOSE));
    private static final Pattern INCLUDE =
            Pattern.compile("#[ \\t]*include[ \\t]*\"[^\"\\n]*" + Pattern.quote(Header.FILE_NAME) + "\"\\s*\\z");

    /** However a formatter has broken it. */
    private static final Pattern CALL = Pattern.compile(
            "\\b(?:damat\\s*\\.\\s*)?(?:DamatProbes\\s*\\.\\s*)?mutate_FM_(?!(?s:.*)mutate_FM_)\\w+\\s*\\([^;]*\\)\\s*;\\s*\\z");

    private static final Pattern REST_OF_LINE = Pattern.compile("[ \\t]*\\r?(\\n|\\z)");

    private final SourceText source;
    private final String text;
    private final String code;
    private final Statements statements;
    private final StringBuilder kept = new StringBuilder();
    private int done;

    private Removal(SourceText source) {
        this.source = source;
        this.text = source.text();
        this.code = source.code();
        this.statements = new Statements(code);
    }

    public static SourceText ofAll(SourceText source) {
        return new SourceText(
                source.name(), SPAN.matcher(ofLines(source).text()).replaceAll(""));
    }

    /** What markers were given. */
    static SourceText ofLines(SourceText source) {
        return source.text().contains(SourceText.TAG) ? new Removal(source).withoutLines() : source;
    }

    private SourceText withoutLines() {
        Problems problems = new Problems();
        source.commentsAndLiterals().filter(found -> found.start() >= done).forEachOrdered(found -> {
            if (found.group().equals(SourceText.TEMPLATE_TAG)) {
                problems.check(() -> cut(found.start(), endOfTemplate(found)));
            } else if (found.group().equals(SourceText.TAG)) {
                problems.check(() -> cut(startBefore(found), found.end()));
            }
        });
        problems.refuseIfAny();
        return new SourceText(
                source.name(), kept.append(text, done, text.length()).toString());
    }

    private int endOfTemplate(MatchResult opening) {
        int tag = text.indexOf(SourceText.TAG, opening.end());
        if (tag < 0 || text.lastIndexOf(SourceText.TEMPLATE_TAG, tag) != opening.start()) {
            throw edited(opening);
        }
        return tag + SourceText.TAG.length();
    }

    private int startBefore(MatchResult tag) {
        int from = Math.max(done, tag.start() - LONGEST_CALL);
        Matcher include = INCLUDE.matcher(text).region(from, tag.start());
        if (include.find()) {
            return include.start();
        }
        Matcher call = CALL.matcher(code).region(from, tag.start());
        if (!call.find() || !statements.fitsAt(call.start())) {
            throw edited(tag);
        }
        return call.start();
    }

    private BadInputException edited(MatchResult tag) {
        return new Problem(
                        source.place(tag.start()),
                        "this probe was edited, and taking it out could change the code around it",
                        "Remove it by hand, or remove its comment to keep it")
                .refusal();
    }

    /** With its line, if nothing else is on that. */
    private void cut(int start, int end) {
        int line = Math.max(source.start(), text.lastIndexOf('\n', start) + 1);
        Matcher rest = REST_OF_LINE.matcher(text).region(end, text.length());
        boolean alone = line >= done && text.substring(line, start).isBlank() && rest.lookingAt();
        kept.append(text, done, alone ? line : start);
        done = alone ? rest.end() : end;
        if (alone && rest.group(1).isEmpty()) {
            kept.setLength(StringUtils.chomp(kept.toString()).length());
        }
    }
}
