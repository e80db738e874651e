// Runs every public method of the classes named ...Tests. Its argument is the program c_reference.
using System;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using Sulco;

static class Program {
    public static string Reference;

    static int Main(string[] arguments) {
        Reference = arguments[0];
        MethodInfo[] tests = typeof(Program).Assembly.GetTypes().Where(type => type.Name.EndsWith("Tests"))
            .SelectMany(type => type.GetMethods(BindingFlags.Public | BindingFlags.Static)).ToArray();
        int failed = tests.Count(test => !Passes(test));
        Console.WriteLine($"{failed} of {tests.Length} failed");
        return failed == 0 && tests.Length > 0 ? 0 : 1;
    }

    static bool Passes(MethodInfo test) {
        try {
            test.Invoke(null, null);
            return true;
        } catch (TargetInvocationException failure) {
            Console.WriteLine($"{test.Name}: {failure.InnerException}");
            return false;
        }
    }
}

static class Check {
    public static void That(bool holds, [CallerLineNumber] int line = 0) {
        if (!holds) throw new Exception($"line {line} does not hold");
    }

    public static void Near(double found, double expected, double tolerance, [CallerLineNumber] int line = 0) {
        if (!(Math.Abs(found - expected) <= tolerance))
            throw new Exception($"line {line}: {found} is not within {tolerance} of {expected}");
    }

    public static void Refused(Status status, string words, Action call, [CallerLineNumber] int line = 0) {
        try {
            call();
        } catch (SulcoException refusal) when (refusal.Status == status && refusal.Message.Contains(words)) {
            return;
        }
        throw new Exception($"line {line} was not refused");
    }
}
