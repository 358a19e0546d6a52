/// Salon's own files, found from where the running program lies, so that any prefix works.
package enum Installation {
  /// Shown by `salon --version`, and sent to servers in the `User-Agent`.
  package static let version: String = "0.1.0"
  package static let applicationID: String = "app.salon.Gallery"

  /// In a Flatpak, Salon sees only the files that a portal has lent to it.
  package static let isFlatpak: Bool = FileSystem.exists(FilePath("/.flatpak-info"))

  private static let programs: FilePath = {
    do { return try FileSystem.realPath(of: FilePath("/proc/self/exe")).parent } catch {
      Console.warn("\(error)")
      return FilePath("/usr/bin")
    }
  }()

  package static var program: FilePath { programs.appending("salon") }

  /// The decoder program. In a build it lies beside the main program.
  package static var decoder: FilePath {
    let built: FilePath = programs.appending("salon-decoder")
    return FileSystem.exists(built)
      ? built : programs.parent.appending("libexec/salon/salon-decoder")
  }

  package static func shared(_ name: String) -> FilePath {
    programs.parent.appending("share/\(name)")
  }
}
