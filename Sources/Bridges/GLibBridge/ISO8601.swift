import CGio

package enum ISO8601 {
  /// A date and time with no zone, as `2024-05-17T09:30:00`. Nil if the calendar has no such moment.
  package static func localTime(
    year: Int32, month: Int32, day: Int32, hour: Int32, minute: Int32, second: Int32
  ) -> String? {
    guard let date = g_date_time_new_utc(year, month, day, hour, minute, Double(second)) else {
      return nil
    }
    defer { g_date_time_unref(date) }
    return String(taking: g_date_time_format(date, "%C%y-%m-%dT%T"))
  }
}
