package org.damat.importers.tables;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.apache.commons.io.FilenameUtils;
import org.damat.faults.problem.Problem;
import org.damat.importers.dbc.DbcImporter;
import org.damat.importers.mavlink.MavlinkImporter;
import org.damat.importers.model.Definitions;
import org.damat.importers.model.SourceFile;
import org.damat.importers.struct.StructImporter;
import org.damat.importers.xml.XmlElement;
import org.damat.importers.xml.XmlFile;
import org.damat.importers.xtce.XtceImporter;

/** Tells the kind of a definition, and reads it. */
public final class Sources {
    private Sources() {}

    /** {@code structs} and {@code compiler} are for a C header. */
    public static Definitions read(Path file, List<String> structs, String compiler) throws IOException {
        String ending = FilenameUtils.getExtension(file.toString()).toLowerCase(Locale.ROOT);
        String name = Problem.shownPath(file);
        SourceFile.requireReadable(file);
        if (List.of("h", "hh", "hpp", "hxx", "c", "cc", "cpp").contains(ending)) {
            if (structs.isEmpty()) {
                throw new Problem(name, "is C source, and no struct is named", "Add --struct NAME for each message")
                        .refusal();
            }
            return StructImporter.read(file, structs, compiler);
        }
        if (!structs.isEmpty()) {
            throw new Problem(
                            "--struct",
                            name + " is not a C header",
                            "Name a file that ends in .h, or leave the flag out")
                    .refusal();
        }
        if (ending.equals("dbc")) {
            return DbcImporter.read(file);
        }
        if (!List.of("xml", "xtce").contains(ending)) {
            throw new Problem(
                            name,
                            "is not a kind of file that damat imports",
                            "Name one that ends in .dbc, .xml, .xtce or .h")
                    .refusal();
        }
        XmlElement root = XmlFile.read(file);
        return switch (root.name()) {
            case "SpaceSystem" -> XtceImporter.read(root);
            case "mavlink" -> MavlinkImporter.read(file, root);
            default ->
                throw new Problem(
                                root.place(),
                                "its top element is " + Problem.quote(root.name()),
                                "Name an XTCE file, which has SpaceSystem there, or a MAVLink file")
                        .refusal();
        };
    }
}
