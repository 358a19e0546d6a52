import CGio

package enum Snap {
  /// The name by which the portal knows a `GAppInfo`'s application. Nil unless that is a Snap.
  package static func portalID(of app: Ref) -> String? {
    guard g_type_check_instance_is_a(app.cast(), g_desktop_app_info_get_type()) != 0 else {
      return nil
    }
    let name = String(taking: g_desktop_app_info_get_string(app.opaque, "X-SnapInstanceName"))
    return name.map { "snap.\($0)" }
  }
}
