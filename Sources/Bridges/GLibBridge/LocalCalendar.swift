import CGio

/// Days as they pass in the user's time zone.
package enum LocalCalendar {
  /// A zone never changes, so any thread may read it.
  nonisolated(unsafe) private static let zone: OpaquePointer? = g_time_zone_new_local()

  /// Seconds since 1970 at which a day begins, or the one `later` days after it. Nil if the calendar
  /// has no such day.
  package static func start(year: Int, month: Int, day: Int, later: Int = 0) -> Int64? {
    guard let date = g_date_time_new_local(Int32(year), Int32(month), Int32(day), 0, 0, 0) else {
      return nil
    }
    defer { g_date_time_unref(date) }
    guard let moved = g_date_time_add_days(date, Int32(later)) else { return nil }
    defer { g_date_time_unref(moved) }
    return Int64(g_date_time_to_unix(moved))
  }

  /// How many seconds the user's zone is ahead of UTC when its clocks show this many since 1970.
  package static func offset(atClockSeconds seconds: Int) -> Int {
    var time = gint64(seconds)
    return Int(
      g_time_zone_get_offset(zone, g_time_zone_adjust_time(zone, G_TIME_TYPE_STANDARD, &time)))
  }
}
