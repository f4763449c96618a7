#nullable enable
using System;
using System.IO;
using System.Net;
using System.Net.Http;
using System.Net.Http.Headers;
using System.Text;
using System.Threading;
using System.Threading.Tasks;

namespace Navd
{
    /// <summary>Sends requests, and sends them again where that is safe.</summary>
    internal sealed class Transport : IDisposable
    {
        private readonly Uri root;
        private readonly ClientOptions options;
        private readonly HttpClient http;
        private readonly CancellationTokenSource disposal = new();

        public Transport(string url, ClientOptions options)
        {
            (root, this.options, Json) = (new Uri(url.TrimEnd('/') + "/"), options, Json.For(options.Up));
#if !NET
            // Mono allows two connections to a server, which two streams would use up.
            ServicePointManager.FindServicePoint(root).ConnectionLimit = 256;
#endif
            http = options.Handler == null ? new HttpClient() : new HttpClient(options.Handler, disposeHandler: false);
            http.Timeout = Timeout.InfiniteTimeSpan;
            http.DefaultRequestHeaders.ExpectContinue = false;
            if (!string.IsNullOrEmpty(options.Key))
            {
                http.DefaultRequestHeaders.Authorization = new AuthenticationHeaderValue("Bearer", options.Key);
            }
        }

        public Json Json { get; }

        /// <summary>Mono reports a cancelled or broken connection in many ways.</summary>
        public static bool IsBreak(Exception error) =>
            error is HttpRequestException or IOException or WebException
                or OperationCanceledException or ObjectDisposedException;

        /// <summary>Cancels when the caller does, when the client is disposed, or when the time has passed.</summary>
        public CancellationTokenSource Deadline(TimeSpan time, CancellationToken cancel)
        {
            var deadline = CancellationTokenSource.CreateLinkedTokenSource(cancel, disposal.Token);
            deadline.CancelAfter(time);
            return deadline;
        }

        public async Task<T> JsonAsync<T>(Request request, CancellationToken cancel) =>
            Json.Decode<T>(await TextAsync(request, cancel).ConfigureAwait(false));

        public async Task<string> TextAsync(Request request, CancellationToken cancel) =>
            Encoding.UTF8.GetString(await BytesAsync(request, cancel).ConfigureAwait(false));

        public async Task<byte[]> BytesAsync(Request request, CancellationToken cancel)
        {
            using var response = await SendAsync(request, HttpCompletionOption.ResponseContentRead, cancel)
                .ConfigureAwait(false);
            return await response.Content.ReadAsByteArrayAsync().ConfigureAwait(false);
        }

        public async Task DeleteAsync(Request request, CancellationToken cancel)
        {
            try
            {
                await BytesAsync(request, cancel).ConfigureAwait(false);
            }
            catch (ApiException error) when (error.Status == 404 && error.InDoubt)
            {
                // An earlier attempt deleted it.
            }
        }

        public async Task<HttpResponseMessage> SendAsync(
            Request request, HttpCompletionOption until, CancellationToken cancel)
        {
            var url = new Uri(root, request.Route);
            var attempts = new Attempts(request.ForEver ? int.MaxValue : options.Retries, request.Repeatable);
            while (true)
            {
                TimeSpan wait;
                using (var deadline = Deadline(options.Timeout, cancel))
                {
                    try
                    {
                        var response = await http.SendAsync(Message(url, request), until, deadline.Token)
                            .ConfigureAwait(false);
                        if (response.IsSuccessStatusCode)
                        {
                            return response;
                        }
                        using (response)
                        {
                            var body = await response.Content.ReadAsStringAsync().ConfigureAwait(false);
                            wait = attempts.AfterRefusal(response, body);
                        }
                    }
                    catch (Exception error) when (IsBreak(error))
                    {
                        ThrowIfStopped(cancel);
                        wait = attempts.AfterNetwork(url, error, deadline.IsCancellationRequested);
                    }
                }
                using var waiting = Deadline(Timeout.InfiniteTimeSpan, cancel);
                await Task.WhenAny(Task.Delay(wait, waiting.Token)).ConfigureAwait(false);
                ThrowIfStopped(cancel);
            }
        }

        public void Dispose()
        {
            disposal.Cancel();
            http.Dispose();
        }

        // The exception names the caller's own token, and not the one that is linked to it.
        private void ThrowIfStopped(CancellationToken cancel)
        {
            cancel.ThrowIfCancellationRequested();
            disposal.Token.ThrowIfCancellationRequested();
        }

        private static HttpRequestMessage Message(Uri url, Request request)
        {
            var message = new HttpRequestMessage(request.Method, url);
            if (request.Body != null)
            {
                message.Content = new ByteArrayContent(request.Body);
            }
            foreach (var header in request.Headers)
            {
                message.Headers.Add(header.Key, header.Value);
            }
            return message;
        }
    }
}
