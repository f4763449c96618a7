namespace Navd
{
    public sealed partial class Frame
    {
        /// <summary>
        /// Whether it was narrowed to the agents that changed. Nothing in its JSON says so, unless somebody left.
        /// </summary>
        internal bool OnlyChanged { get; set; }
    }
}
