package org.damat.reports.archive;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import java.util.zip.ZipOutputStream;
import org.apache.commons.io.output.CloseShieldOutputStream;
import org.damat.engine.journal.JournalLine;
import org.damat.engine.result.RunDirectory;
import org.damat.workspace.files.Workspace;
import org.damat.workspace.settings.Secrets;

/** Copies the files of a run without their secrets. A run masks its logs, but one of an earlier version did not. */
record MaskingCopier(Secrets secrets) {
    void copy(Path file, OutputStream out) throws IOException {
        String name = String.valueOf(file.getFileName());
        if (name.equals(RunDirectory.JOURNAL)) {
            copyJournal(file, out);
        } else if (name.endsWith(".xlsx")) {
            copyWorkbook(file, out);
        } else {
            byte[] content = Files.readAllBytes(file);
            out.write(Workspace.SCRIPTS.contains(name) ? secrets.maskScript(content) : secrets.mask(content));
        }
    }

    private void copyJournal(Path file, OutputStream out) throws IOException {
        try (BufferedReader lines = new BufferedReader(new InputStreamReader(Files.newInputStream(file), UTF_8))) {
            for (String line = lines.readLine(); line != null; line = lines.readLine()) {
                out.write((JournalLine.editStrings(line, secrets::mask) + "\n").getBytes(UTF_8));
            }
        }
    }

    private void copyWorkbook(Path file, OutputStream out) throws IOException {
        try (ZipFile workbook = new ZipFile(file.toFile());
                ZipOutputStream copy = new ZipOutputStream(CloseShieldOutputStream.wrap(out))) {
            for (ZipEntry part : Collections.list(workbook.entries())) {
                copy.putNextEntry(new ZipEntry(part.getName()));
                try (InputStream content = workbook.getInputStream(part)) {
                    copy.write(secrets.mask(content.readAllBytes()));
                }
            }
        }
    }
}
