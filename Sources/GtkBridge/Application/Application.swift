import CGtkShim
import SystemSupport

/// The one running instance for an ID. A second launch hands its request to the first, and exits.
package final class Application: Object {
  package init(id: String, name: String) {
    g_set_prgname(name.lowercased())
    g_set_application_name(name)
    super.init(taking: adw_application_new(id, SALON_APPLICATION_HANDLES_COMMAND_LINE))
  }

  package static func canOpenDisplay() -> Bool { gtk_init_check() != 0 }

  /// Lets Swift's main actor run on GLib's main loop.
  package static func attachMainActor() {
    salon_main_queue_attach()
  }

  /// Returns the exit status. `handle` gets the `request` of this launch and of each later one.
  package func run(request: String, style: String, handle: @escaping @MainActor (String) -> Void)
    -> Int32
  {
    on("startup") { _ in
      Self.attachMainActor()
      salon_style_add(style)
    }
    on("command-line") { arguments in
      let list: UnsafeMutablePointer<UnsafeMutablePointer<CChar>?>? =
        g_application_command_line_get_arguments(
          UnsafeMutablePointer(arguments.pointer(0)), nil)
      defer { g_strfreev(list) }
      let words: [String] = strings(
        in: UnsafeRawPointer(list)?.assumingMemoryBound(to: UnsafePointer<CChar>?.self))
      handle(words.dropFirst().first ?? "")
    }
    return withStringList(["salon", request]) { list in
      list.withMemoryRebound(to: UnsafeMutablePointer<CChar>?.self, capacity: 3) {
        g_application_run(cast(), 2, $0)
      }
    }
  }

  /// Keeps it running, even with no window, until `release`.
  package func hold() {
    g_application_hold(cast())
  }

  package func release() {
    g_application_release(cast())
  }
}
