package org.damat.workspace.junit;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.platform.engine.TestTag;
import org.junit.platform.engine.discovery.DiscoverySelectors;
import org.junit.platform.engine.support.descriptor.ClassSource;
import org.junit.platform.launcher.Launcher;
import org.junit.platform.launcher.TagFilter;
import org.junit.platform.launcher.TestExecutionListener;
import org.junit.platform.launcher.TestIdentifier;
import org.junit.platform.launcher.TestPlan;
import org.junit.platform.launcher.core.LauncherDiscoveryRequestBuilder;
import org.junit.platform.launcher.core.LauncherFactory;

/** Lists the cases on the JUnit Platform. A parametrised test makes its cases only as it runs, so it is run, without its body. */
final class PlatformLister implements TestExecutionListener {
    private final Map<String, List<TestIdentifier>> madeAtRunTime = new HashMap<>();
    private final TestPlan plan;

    private PlatformLister(TestPlan plan) {
        this.plan = plan;
    }

    static void list(String included, String excluded, List<String> classes) {
        LauncherDiscoveryRequestBuilder request = LauncherDiscoveryRequestBuilder.request()
                .selectors(classes.stream().map(DiscoverySelectors::selectClass).toList());
        if (!included.isBlank()) {
            request.filters(TagFilter.includeTags(included.split(",")));
        }
        if (!excluded.isBlank()) {
            request.filters(TagFilter.excludeTags(excluded.split(",")));
        }
        Launcher launcher = LauncherFactory.create();
        PlatformLister lister = new PlatformLister(launcher.discover(request.build()));
        List<String> parametrised = lister.plan.getRoots().stream()
                .flatMap(root -> lister.plan.getDescendants(root).stream())
                .filter(each -> each.getUniqueId().matches(".*/\\[(test-template|test-factory|class-template):[^/]*"))
                .map(TestIdentifier::getUniqueId)
                .toList();
        if (!parametrised.isEmpty()) {
            String loadOurExtension = "junit.jupiter.extensions.autodetection.enabled";
            launcher.execute(
                    PlatformRunner.selecting(parametrised)
                            .configurationParameter(loadOurExtension, "true")
                            .build(),
                    lister);
        }
        lister.plan
                .getRoots()
                .forEach(root ->
                        lister.children(root).forEach(each -> lister.print(each, Object.class, new ArrayList<>())));
    }

    @Override
    public synchronized void dynamicTestRegistered(TestIdentifier test) {
        madeAtRunTime
                .computeIfAbsent(test.getParentId().orElse(""), _ -> new ArrayList<>())
                .add(test);
    }

    private Collection<TestIdentifier> children(TestIdentifier parent) {
        List<TestIdentifier> made = madeAtRunTime.get(parent.getUniqueId());
        return made != null ? made : plan.getChildren(parent);
    }

    /** {@code earlier} has the ids of the cases of the same class that have been printed. */
    private void print(TestIdentifier test, Class<?> enclosing, List<String> earlier) {
        Class<?> owner =
                test.getSource().orElse(null) instanceof ClassSource source ? source.getJavaClass() : enclosing;
        Collection<TestIdentifier> children = children(test);
        List<String> ids = owner.equals(enclosing) ? earlier : new ArrayList<>();
        children.forEach(child -> print(child, owner, ids));
        if (children.isEmpty()) {
            if (!Messages.ordersItsCases(owner)) {
                ids.clear();
            }
            ids.add(test.getUniqueId());
            List<String> tags = Stream.concat(
                            test.getTags().stream().map(TestTag::getName), Stream.of(owner.getSimpleName()))
                    .toList();
            Messages.listed(
                    owner.getName() + "#" + test.getLegacyReportingName().replace("()", ""), tags, ids);
        }
    }
}
