package org.damat.workspace.junit;

import java.lang.reflect.Method;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.extension.DynamicTestInvocationContext;
import org.junit.jupiter.api.extension.ExtensionContext;
import org.junit.jupiter.api.extension.InvocationInterceptor;
import org.junit.jupiter.api.extension.ReflectiveInvocationContext;

/** While cases are only listed, this keeps JUnit Jupiter from running their bodies. */
public final class SkipTestBodies implements InvocationInterceptor {
    @Override
    public void interceptTestMethod(
            Invocation<@Nullable Void> body, ReflectiveInvocationContext<Method> method, ExtensionContext context) {
        body.skip();
    }

    @Override
    public void interceptTestTemplateMethod(
            Invocation<@Nullable Void> body, ReflectiveInvocationContext<Method> method, ExtensionContext context) {
        body.skip();
    }

    @Override
    public void interceptDynamicTest(
            Invocation<@Nullable Void> body, DynamicTestInvocationContext test, ExtensionContext context) {
        body.skip();
    }
}
