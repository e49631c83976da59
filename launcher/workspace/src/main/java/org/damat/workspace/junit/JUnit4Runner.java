package org.damat.workspace.junit;

import java.lang.reflect.Modifier;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.junit.experimental.categories.Category;
import org.junit.internal.runners.ErrorReportingRunner;
import org.junit.runner.Description;
import org.junit.runner.JUnitCore;
import org.junit.runner.Request;
import org.junit.runner.Runner;
import org.junit.runner.notification.Failure;
import org.junit.runner.notification.RunListener;

/** Runs one case with JUnit 4, or lists them all. Its arguments are those of {@link PlatformRunner}. */
final class JUnit4Runner extends RunListener {
    private final String name;
    private int status = Messages.PASSED;

    private JUnit4Runner(String name) {
        this.name = name;
    }

    static void main(String[] arguments) throws ClassNotFoundException {
        Messages.failOnEarlyExit();
        List<String> words = List.of(arguments);
        if (words.getFirst().equals("list")) {
            for (String className : words.subList(3, words.size())) {
                list(Class.forName(className));
            }
            Messages.exit(Messages.PASSED);
        }
        JUnit4Runner listener = new JUnit4Runner(words.get(1));
        JUnitCore core = new JUnitCore();
        core.addListener(listener);
        core.run(Request.aClass(Class.forName(words.get(2)))
                .filterWith(new JUnit4Filter(words.subList(3, words.size()))));
        Messages.exit(listener.status);
    }

    /** A class with a test's name need not hold any test. */
    private static void list(Class<?> testClass) {
        Runner runner = Request.aClass(testClass).getRunner();
        if (!Modifier.isAbstract(testClass.getModifiers()) && !(runner instanceof ErrorReportingRunner)) {
            print(runner.getDescription(), testClass, new ArrayList<>());
        }
    }

    private static void print(Description test, Class<?> owner, List<String> earlier) {
        test.getChildren().forEach(child -> print(child, owner, earlier));
        if (test.isTest() && test.getMethodName() != null) {
            List<String> tags = new ArrayList<>(List.of(owner.getSimpleName()));
            Stream.of(test.getAnnotation(Category.class), owner.getAnnotation(Category.class))
                    .filter(Objects::nonNull)
                    .flatMap(category -> Stream.of(category.value()))
                    .forEach(category -> tags.add(category.getSimpleName()));
            if (!Messages.ordersItsCases(owner)) {
                earlier.clear();
            }
            earlier.add(test.getDisplayName());
            List<String> ids =
                    Stream.concat(Stream.of(owner.getName()), earlier.stream()).toList();
            Messages.listed(test.getClassName() + "#" + test.getMethodName(), tags, ids);
        }
    }

    @Override
    public void testFailure(Failure failure) {
        status = Messages.failure(name, failure.getException());
    }

    @Override
    public void testAssumptionFailure(Failure failure) {
        testIgnored(failure.getDescription());
    }

    @Override
    public void testIgnored(Description test) {
        boolean ours = test.getMethodName() == null || name.contains("#" + test.getMethodName());
        if (ours && status == Messages.PASSED) {
            status = Messages.SKIPPED;
        }
    }
}
