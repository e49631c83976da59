package org.damat.cli.setup;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.Pattern;
import org.apache.commons.lang3.StringUtils;
import org.damat.faults.layout.read.LayoutsReader;
import org.damat.faults.model.BufferLayout;
import org.damat.faults.model.FaultTable;
import org.damat.faults.model.SharedProbe;
import org.damat.faults.read.FaultTableReader;
import org.damat.faults.table.TableFile;
import org.damat.probes.template.Templates;
import org.damat.workspace.settings.Setting;

/** A ready-made fault model. Its table gives real frames in comments, which the sample program sends. */
record CatalogueModel(String table, Optional<String> layouts) {
    private static final Pattern FRAME = Pattern.compile("(?m)^# Frame(?: for (\\w+))?: (.*)$");

    static CatalogueModel named(String name) throws IOException {
        Path table = Installation.choose("fault-models/catalogue", "*.csv", name, "--model");
        Path layouts = table.resolveSibling("layouts").resolve(table.getFileName());
        return new CatalogueModel(
                Files.readString(table),
                Files.exists(layouts) ? Optional.of(Files.readString(layouts)) : Optional.empty());
    }

    /** The text of the files that differ from the plain sample's, by name. */
    Map<String, String> files(String program) {
        Map<String, String> files = new HashMap<>();
        files.put(Setting.FAULT_MODEL.standard(), table);
        layouts.ifPresent(text -> files.put(LayoutsSetting.FILE, text));
        files.put(Setting.TESTS_LIST.standard(), "name,nominal_ms\ndelivers_each_frame,10\n");
        files.put(program, new Templates(CatalogueModel.class).render("sample.ftl", Map.of("frames", frames())));
        return files;
    }

    /** A frame goes through the probe that its comment names, or else through the table's first one. */
    private List<Map<String, Object>> frames() {
        FaultTable read = FaultTableReader.read(
                new TableFile("catalogue", table),
                new BufferLayout(Optional.empty(), 0),
                layouts.map(text -> LayoutsReader.read(new TableFile("catalogue", text))));
        String firstProbe = read.sharedProbes().stream()
                .map(SharedProbe::name)
                .findFirst()
                .orElse(read.modelNames().getFirst());
        return FRAME.matcher(table)
                .results()
                .map(frame -> Map.<String, Object>of(
                        "probe",
                        Objects.toString(frame.group(1), firstProbe),
                        "bytes",
                        List.of(StringUtils.split(frame.group(2)))))
                .toList();
    }
}
