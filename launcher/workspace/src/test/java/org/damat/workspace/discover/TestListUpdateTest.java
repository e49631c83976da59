package org.damat.workspace.discover;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.Size;
import net.jqwik.api.constraints.StringLength;
import org.damat.faults.table.TableFile;
import org.damat.workspace.harness.HarnessTest;
import org.damat.workspace.harness.Listing;
import org.damat.workspace.inputs.TestListReader;
import org.junit.jupiter.api.Test;

class TestListUpdateTest {
    private static Listing harnessWith(List<String> names) {
        return new Listing(names.stream()
                .map(name -> new HarnessTest(name, List.of("new"), HarnessTest.Sharing.ANY, _ -> ""))
                .toList());
    }

    private static TestListUpdate update(String list, String... names) {
        return TestListUpdate.of(new TableFile("tests.csv", list), harnessWith(List.of(names)));
    }

    @Test
    void theUsersRowsColumnsAndCommentsStay() {
        String list = "# Don't \"touch\nTags;Name;Time\nmine;b;1200\n# ;left out;\n;old;5\n";

        assertThat(update(list, "a;x", "b", "left out").text())
                .isEqualTo(
                        "# Don't \"touch\nTags;Name;Time\nmine;b;1200\n# ;left out;\n# No longer found: ;old;5\nnew;\"a;x\";\n");
    }

    @Test
    void aTestThatComesBackIsAddedAgain() {
        assertThat(update(update("a\nb", "a").text(), "a", "b").addedNames()).containsExactly("b");
    }

    @Property(seed = "1", tries = 300)
    void anyNamesOfAHarnessAreReadBackAsSoManyTestsThatItCanFind(
            @ForAll @Size(min = 1, max = 5)
                    List<@Chars({'a', '2', ' ', '#', ',', ';', '"', '\n', '=', '\\'}) @StringLength(max = 4) String>
                            names) {
        Listing listing = harnessWith(names);
        TableFile written =
                new TableFile("tests.csv", TestListUpdate.ofNewList(listing).text());

        assertThat(TestListReader.read(written))
                .hasSameSizeAs(names)
                .allMatch(test -> listing.find(test.name()).isPresent());
        assertThat(TestListUpdate.of(written, listing).added()).isEmpty();
    }
}
