package org.damat.reports.archive;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.security.DigestOutputStream;
import java.security.MessageDigest;
import java.util.HexFormat;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.codec.digest.DigestUtils;
import org.damat.workspace.files.OwnedFiles;

/** A zip file of one folder. Its last file lists the SHA-256 of all others, as sha256sum does. */
final class ChecksummedZip {
    private final ZipOutputStream zip;
    private final String folder;
    private final StringBuilder sums = new StringBuilder();

    ChecksummedZip(OutputStream out, String folder) {
        this.zip = new ZipOutputStream(out);
        this.folder = folder;
    }

    void add(String name, byte[] content) throws IOException {
        add(name, out -> out.write(content));
    }

    void add(String name, String text) throws IOException {
        add(name, out -> out.write(text.getBytes(UTF_8)));
    }

    void add(String name, OwnedFiles.Content content) throws IOException {
        MessageDigest digest = DigestUtils.getSha256Digest();
        zip.putNextEntry(new ZipEntry(folder + "/" + name));
        content.writeTo(new DigestOutputStream(zip, digest));
        zip.closeEntry();
        sums.append(HexFormat.of().formatHex(digest.digest()))
                .append("  ")
                .append(name)
                .append('\n');
    }

    void finish() throws IOException {
        add("SHA256SUMS", sums.toString());
        zip.finish();
    }
}
