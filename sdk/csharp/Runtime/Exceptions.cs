#nullable enable
using System;
using System.Diagnostics.CodeAnalysis;

namespace Navd
{
    /// <summary>A call failed, after any retries.</summary>
    public abstract class NavdException : Exception
    {
        private protected NavdException(string message, Exception? cause) : base(message, cause) { }

        /// <summary>
        /// True where an attempt went unanswered, so that a change may have been applied all the same.
        /// </summary>
        public bool InDoubt { get; internal set; }
    }

    /// <summary>navd, or a proxy in front of it, refused the request.</summary>
    public sealed class ApiException : NavdException
    {
        private readonly Problem problem;

        internal ApiException(Problem problem) : base(Describe(problem), null) => this.problem = problem;

        /// <summary>The HTTP status.</summary>
        public int Status => problem.Status;

        /// <summary>A stable name for the kind of fault, such as <c>invalid</c> or <c>map_not_found</c>.</summary>
        public string Code => problem.Code;

        /// <summary>What is wrong, for people.</summary>
        public string Detail => problem.Detail;

        /// <summary>For a bad body: a JSON Pointer to the fault.</summary>
        [SuppressMessage("Naming", "CA1720", Justification = "It is the field's name in the API.")]
        public string? Pointer => problem.Pointer;

        private static string Describe(Problem problem) =>
            problem.Code + (string.IsNullOrEmpty(problem.Pointer) ? "" : $" at {problem.Pointer}")
                + $": {problem.Detail}";
    }

    /// <summary>No whole answer came.</summary>
    public class NetworkException : NavdException
    {
        internal NetworkException(string message, Exception? cause) : base(message, cause) { }
    }

    /// <summary>No answer came within the client's timeout.</summary>
    public sealed class TimedOutException : NetworkException
    {
        internal TimedOutException(string message, Exception? cause) : base(message, cause) { }
    }
}
