package org.damat.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;

import com.tngtech.archunit.base.DescribedPredicate;
import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import org.damat.faults.model.FaultClass;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ArchitectureTest {
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("org.damat")
            .that(DescribedPredicate.not(JavaClass.Predicates.resideInAPackage("org.damat.testkit..")));

    private static void forbid(String packages, String names) {
        noClasses()
                .that()
                .resideInAnyPackage(packages.split(" "))
                .should()
                .dependOnClassesThat()
                .haveNameMatching(names)
                .check(CLASSES);
    }

    @ParameterizedTest
    @CsvSource({
        "faults, faults",
        "probes, faults",
        "workspace, faults probes",
        "importers, faults workspace",
        "engine, faults probes",
        "execution, faults probes workspace",
        "campaign, faults probes workspace engine execution",
        "cluster, faults probes workspace engine execution campaign",
        "reports, faults probes workspace engine",
        "fuzz, faults probes workspace engine execution campaign",
        "properties, faults probes workspace engine execution campaign"
    })
    void aModuleUsesOnlyThese(String module, String allowed) {
        forbid(
                "org.damat." + module + "..",
                "org\\.damat\\.(?!(" + module + "|" + allowed.replace(' ', '|') + ")\\.).*");
    }

    @Test
    void noPackagesDependOnEachOther() {
        slices().matching("org.damat.(**)").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void twoPackagesStartProcessesAndNoneUsesAVirtualThread() {
        noClasses()
                .that()
                .resideOutsideOfPackages("..execution.process", "..workspace.command")
                .should()
                .dependOnClassesThat()
                .haveNameMatching("org.apache.commons.exec.*|java.lang.Process(Builder)?")
                .check(CLASSES);
        noClasses()
                .should()
                .callMethodWhere(DescribedPredicate.describe(
                        "makes a virtual thread", call -> call.getName().contains("Virtual")))
                .check(CLASSES);
    }

    @Test
    void theEngineReadsNoClockAndItsRulesTouchNoFile() {
        forbid("..engine..", "java.lang.System|java.time.(Instant|Clock|Local.*)|org.damat.probes.(?!record).*");
        forbid("..engine.plan ..engine.verdict ..campaign.outcome", "java.io.*|java.nio.file.Files|java.lang.System");
    }

    @Test
    void theRulesKnowNothingOfHowAScriptAnsweredOrOfWhatOtherModulesStore() {
        forbid("..engine.plan ..engine.verdict", ".*TestOutcome\\$Channel");
        noClasses()
                .that()
                .resideInAPackage("..engine..")
                .should()
                .callMethodWhere(DescribedPredicate.describe(
                        "reads a memo or a share's number",
                        call -> !call.getOriginOwner().getPackageName().endsWith("journal")
                                && call.getTarget().getFullName().matches(".*(Memo\\..*|Share\\.(number|basis).*)")))
                .check(CLASSES);
    }

    @Test
    void reportsSeeOnlyTheResult() {
        forbid("..reports..", "org.damat.engine.(verdict|plan|history).*|.*\\.Journal");
    }

    @Test
    void theEngineMakesNoSentenceAndParsesNoneButThoseOfFormatOne() {
        forbid("..engine..", "org.damat.faults.wording.*");
        forbid("..engine.plan ..engine.verdict ..engine.history", "java.util.regex.*");
    }

    @Test
    void onlyThePoolCarriesOutJobs() {
        noClasses()
                .that()
                .resideOutsideOfPackages("..execution..", "..campaign.pool")
                .should()
                .dependOnClassesThat()
                .haveNameMatching("org.damat.*\\.(Executor|TestSession|Supervisor)")
                .check(CLASSES);
    }

    @Test
    void onlyFaultModelsKnowsWhatAnOperatorMeans() {
        noClasses()
                .that()
                .resideInAnyPackage(
                        "..probes..", "..workspace..", "..engine..", "..execution..", "..campaign..", "..cluster..")
                .should()
                .accessFieldWhere(DescribedPredicate.describe(
                        "an operator", access -> access.getTargetOwner().isEquivalentTo(FaultClass.class)))
                .check(CLASSES);
    }
}
