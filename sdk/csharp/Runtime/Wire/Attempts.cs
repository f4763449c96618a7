#nullable enable
using System;
using System.Linq;
using System.Net.Http;
using System.Net.Sockets;

namespace Navd
{
    /// <summary>The tries of one request. Its methods give the wait before the next, or throw.</summary>
    internal sealed class Attempts
    {
        private static readonly int[] Temporary = { 408, 429, 502, 503, 504 };
        // navd gives these before it changes anything.
        private static readonly string[] Unapplied = { "busy", "memory_full", "shutting_down", "slow_client" };
        private static readonly TimeSpan LongestWait = TimeSpan.FromSeconds(60);

        private readonly int retries;
        private readonly bool repeatable;
        private int failures;
        private bool inDoubt;

        public Attempts(int retries, bool repeatable) => (this.retries, this.repeatable) = (retries, repeatable);

        /// <summary>
        /// Doubles, and is spread so that the clients of a restarted server do not all return at once.
        /// </summary>
        public static TimeSpan Backoff(int failures)
        {
            var most = 125 << Math.Min(failures, 5);
            return TimeSpan.FromMilliseconds(new Random(Guid.NewGuid().GetHashCode()).Next(most / 2, most));
        }

        public TimeSpan AfterNetwork(Uri url, Exception cause, bool timedOut)
        {
            var root = cause.GetBaseException();
            var code = (root as SocketException)?.SocketErrorCode;
            inDoubt |= code is not (SocketError.ConnectionRefused or SocketError.HostNotFound);
            var error = timedOut
                ? new TimedOutException($"no answer from {url} in time", cause)
                : new NetworkException($"no answer from {url}: {root.Message}", cause);
            return Next(error, true, TimeSpan.Zero);
        }

        public TimeSpan AfterRefusal(HttpResponseMessage response, string body)
        {
            var error = new ApiException(ProblemIn(body) ?? new Problem
            {
                Status = (int)response.StatusCode,
                Code = "http_error",
                Detail = $"{response.ReasonPhrase} {body.Substring(0, Math.Min(body.Length, 200))}",
            });
            inDoubt |= error.Status >= 500 && !Unapplied.Contains(error.Code);
            var asked = response.Headers.RetryAfter;
            var least = asked?.Delta ?? asked?.Date - DateTimeOffset.UtcNow;
            return Next(error, Temporary.Contains(error.Status), least > TimeSpan.Zero ? least.Value : TimeSpan.Zero);
        }

        private static Problem? ProblemIn(string body)
        {
            try
            {
                return Json.YUp.Decode<Problem>(body) is { Code: not "" } problem ? problem : null;
            }
            catch (NetworkException)
            {
                return null;
            }
        }

        private TimeSpan Next(NavdException error, bool temporary, TimeSpan least)
        {
            var safe = repeatable || !inDoubt;
            if (temporary && safe && ++failures <= retries && least <= LongestWait)
            {
                return least + Backoff(failures);
            }
            error.InDoubt = inDoubt;
            throw error;
        }
    }
}
