#nullable enable
using System;

namespace Navd
{
    /// <summary>Says which moment of a session to draw, from when its frames arrive. Times are in seconds.</summary>
    internal sealed class Playhead
    {
        // Each frame corrects this share of the error in the lag, so that jitter averages out.
        private const double Gain = 0.03;

        // The caller's time less the session's.
        private double lag;
        private double newest;
        private double shown = double.NegativeInfinity;

        public Playhead(double time, double now) => (lag, newest) = (now - time, time);

        /// <summary>Notes that a later frame has come.</summary>
        public void Arrive(double time, double now, double delay)
        {
            var error = now - time - lag;
            // After a pause or a stall it fills the buffer again, and after a leap it skips ahead.
            var ranDry = now - lag - delay > newest;
            lag += ranDry || error < -delay ? error : error * Gain;
            newest = time;
        }

        /// <summary>It never runs backwards, nor past the newest frame.</summary>
        public double Advance(double now, double delay) => shown = Math.Min(Math.Max(shown, now - lag - delay), newest);
    }
}
