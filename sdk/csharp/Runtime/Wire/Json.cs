#nullable enable
using System;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;
using Newtonsoft.Json.Serialization;

namespace Navd
{
    /// <summary>JSON with settings of its own, whatever the game's defaults are.</summary>
    internal sealed class Json
    {
        /// <summary>Serves too for what has no points.</summary>
        public static readonly Json YUp = new(zUp: false);
        private static readonly Json ZUp = new(zUp: true);

        private readonly JsonSerializer requests;
        private readonly JsonSerializer replies;

        private Json(bool zUp) =>
            (requests, replies) = (Serializer(new HeightResolver(zUp)), Serializer(new AxisResolver(zUp)));

        public static Json For(UpAxis up) =>
            up == UpAxis.Y ? YUp : up == UpAxis.Z ? ZUp : throw new ArgumentException($"Up is y or z, not \"{up}\"");

        public byte[] Encode(object? value)
        {
            using var text = new StringWriter(CultureInfo.InvariantCulture);
            requests.Serialize(text, value);
            return Encoding.UTF8.GetBytes(text.ToString());
        }

        public T Decode<T>(string json)
        {
            try
            {
                using var reader = new JsonTextReader(new StringReader(json));
                return replies.Deserialize<T>(reader) ?? throw new JsonException("it is empty");
            }
            catch (JsonException cause)
            {
                throw new NetworkException($"the answer is not a {typeof(T).Name}", cause) { InDoubt = true };
            }
        }

        public JObject Members(object? value) =>
            value == null ? new JObject() : JObject.FromObject(value, requests);

        /// <summary>The given members of the options as <c>name=value&amp;...</c>.</summary>
        public static string QueryString(object? options)
        {
            var given = YUp.Members(options).Properties().Where(member => member.Value.Type != JTokenType.Null);
            return string.Join("&",
                given.Select(member => $"{member.Name}={Uri.EscapeDataString(Text(member.Value))}"));
        }

        private static JsonSerializer Serializer(IContractResolver resolver) =>
            JsonSerializer.Create(new JsonSerializerSettings
            {
                ContractResolver = resolver,
                // A user's text and properties stay as they are, even where they look like a date or a "$ref".
                DateParseHandling = DateParseHandling.None,
                MetadataPropertyHandling = MetadataPropertyHandling.Ignore,
                MaxDepth = 512,
            });

        private static string Text(JToken value) => value.Type switch
        {
            JTokenType.Array => string.Join(",", value.Children().Select(Text)),
            JTokenType.String => value.ToString(),
            _ => value.ToString(Formatting.None),
        };
    }
}
