using System;
using System.Numerics;
using System.Runtime.CompilerServices;
using System.Threading.Tasks;

/// <summary>Assertions, as no test framework comes with .NET.</summary>
internal static class Expect
{
    public static void Equal<T>(T got, T wanted, [CallerLineNumber] int line = 0) =>
        That(Equals(got, wanted), $"{got}\nis not {wanted}", line);

    public static void Near(double got, double wanted, double within = 1e-3, [CallerLineNumber] int line = 0) =>
        That(Math.Abs(got - wanted) <= within, $"{got} is not {wanted}", line);

    public static void Near(Vector3? got, Vector3 wanted, double within = 1e-3, [CallerLineNumber] int line = 0) =>
        That(got is Vector3 vector && Vector3.Distance(vector, wanted) <= within, $"{got} is not {wanted}", line);

    public static void That(bool holds, string fault = "it does not hold", [CallerLineNumber] int line = 0)
    {
        if (!holds)
        {
            throw new InvalidOperationException($"line {line}: {fault}");
        }
    }

    public static Task Refusal<T>(Action call, string words, [CallerLineNumber] int line = 0) where T : Exception =>
        Failure<T>(() => Task.Run(call), words, line);

    public static async Task Failure<T>(Func<Task> call, string words, [CallerLineNumber] int line = 0)
        where T : Exception
    {
        try
        {
            await call();
        }
        catch (T error)
        {
            That(error.Message.Contains(words), $"\"{error.Message}\" lacks \"{words}\"", line);
            return;
        }
        That(false, $"there was no {typeof(T).Name}", line);
    }
}
