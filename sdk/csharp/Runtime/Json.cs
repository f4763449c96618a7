#nullable enable
using System;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Reflection;
using System.Text;
using Newtonsoft.Json;
using Newtonsoft.Json.Linq;

namespace Navd
{
    /// <summary>JSON with settings of its own, whatever the game's defaults are.</summary>
    internal static class Json
    {
        private static readonly JsonSerializer Serializer = JsonSerializer.Create(new JsonSerializerSettings
        {
            // A user's text and properties stay as they are, even where they look like a date or a "$ref".
            DateParseHandling = DateParseHandling.None,
            MetadataPropertyHandling = MetadataPropertyHandling.Ignore,
            MaxDepth = 512,
        });

        public static byte[] Encode(object? value)
        {
            using var text = new StringWriter(CultureInfo.InvariantCulture);
            Serializer.Serialize(text, value);
            return Encoding.UTF8.GetBytes(text.ToString());
        }

        public static T Decode<T>(string json)
        {
            try
            {
                using var reader = new JsonTextReader(new StringReader(json));
                return Serializer.Deserialize<T>(reader) ?? throw new JsonException("it is empty");
            }
            catch (JsonException cause)
            {
                throw new NetworkException($"the answer is not a {typeof(T).Name}", cause) { InDoubt = true };
            }
        }

        public static JObject Members(object? value) =>
            value == null ? new JObject() : JObject.FromObject(value, Serializer);

        /// <summary>The given members of the options as <c>name=value&amp;...</c>.</summary>
        public static string QueryString(object? options)
        {
            var given = Members(options).Properties().Where(member => member.Value.Type != JTokenType.Null);
            return string.Join("&",
                given.Select(member => $"{member.Name}={Uri.EscapeDataString(Text(member.Value))}"));
        }

        private static string Text(JToken value) => value.Type switch
        {
            JTokenType.Array => string.Join(",", value.Children().Select(Text)),
            JTokenType.String => value.ToString(),
            _ => value.ToString(Formatting.None),
        };
    }

    /// <summary>A converter that an attribute names, so that nothing asks what it can convert.</summary>
    internal abstract class NamedConverter : JsonConverter
    {
        public override bool CanConvert(Type objectType) => true;

        public override object? ReadJson(
            JsonReader reader, Type objectType, object? existingValue, JsonSerializer serializer) =>
            reader.TokenType == JsonToken.Null
                ? null
                : Read(reader, Nullable.GetUnderlyingType(objectType) ?? objectType, serializer);

        protected abstract object? Read(JsonReader reader, Type type, JsonSerializer serializer);
    }

    /// <summary>Points and cells, as arrays.</summary>
    internal sealed class PairConverter : NamedConverter
    {
        public override void WriteJson(JsonWriter writer, object? value, JsonSerializer serializer)
        {
            object pair =
                value is Point point ? new[] { point.X, point.Y } : new[] { ((Cell)value!).X, ((Cell)value).Y };
            serializer.Serialize(writer, pair);
        }

        protected override object? Read(JsonReader reader, Type type, JsonSerializer serializer)
        {
            var (x, y) = (reader.ReadAsDouble(), reader.ReadAsDouble());
            if (x == null || y == null || !reader.Read() || reader.TokenType != JsonToken.EndArray)
            {
                throw new JsonSerializationException($"{reader.Path} is not two numbers");
            }
            return type == typeof(Point) ? new Point(x.Value, y.Value) : new Cell((long)x, (long)y);
        }
    }

    /// <summary>Enums, which are structs around a name so that they can hold one from a later release.</summary>
    internal sealed class NameConverter : NamedConverter
    {
        public override void WriteJson(JsonWriter writer, object? value, JsonSerializer serializer) =>
            serializer.Serialize(writer, value?.ToString());

        protected override object? Read(JsonReader reader, Type type, JsonSerializer serializer) =>
            Activator.CreateInstance(type, reader.Value?.ToString());
    }

    /// <summary>Chooses the subclass of a <see cref="Tagged"/>.</summary>
    internal sealed class UnionConverter : NamedConverter
    {
        public override bool CanWrite => false;

        public override void WriteJson(JsonWriter writer, object? value, JsonSerializer serializer) =>
            throw new NotSupportedException();

        protected override object? Read(JsonReader reader, Type type, JsonSerializer serializer)
        {
            var members = JObject.Load(reader);
            var tag = members["type"]?.ToString();
            var variant = type.GetCustomAttributes<VariantAttribute>().FirstOrDefault(known => known.Tag == tag);
            var value = Activator.CreateInstance(variant?.Kind ?? type);
            serializer.Populate(members.CreateReader(), value);
            return value;
        }
    }
}
