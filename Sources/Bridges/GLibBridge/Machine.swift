import CGio
import Posix

/// This computer's name and the user's directories on it, as GLib finds them.
package enum Machine {
  package static var hostName: String { String(cString: g_get_host_name()) }

  package static var homeDirectory: FilePath { FilePath(cString: g_get_home_dir()) }
  package static var dataDirectory: FilePath { FilePath(cString: g_get_user_data_dir()) }
  package static var cacheDirectory: FilePath { FilePath(cString: g_get_user_cache_dir()) }
  package static var runtimeDirectory: FilePath { FilePath(cString: g_get_user_runtime_dir()) }
  package static var temporaryDirectory: FilePath { FilePath(cString: g_get_tmp_dir()) }
}
