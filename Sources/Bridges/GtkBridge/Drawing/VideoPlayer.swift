import CGtkShim
import Posix

/// A `GtkMediaFile`. It decodes in this process, outside the sandbox, so make one only when the user
/// asks for a video to play.
package final class VideoPlayer: Object {
  /// GTK follows a file's rotation from 4.17.4 on.
  static var turnsByItself: Bool { gtk_check_version(4, 17, 4) == nil }

  /// `didChange` is called for each new frame, and when playing starts, stops or fails.
  package init(playing path: FilePath, didChange: @escaping @MainActor () -> Void) {
    super.init(taking: path.withCString { gtk_media_file_new_for_filename($0) })
    for signal in [
      "invalidate-contents", "notify::playing", "notify::error", "notify::prepared",
      "notify::ended",
    ] {
      on(signal) { _ in didChange() }
    }
    gtk_media_stream_play(cast())
  }

  /// GTK's or GStreamer's words.
  package var failure: String? {
    gtk_media_stream_get_error(cast()).map { String(cString: $0.pointee.message) }
  }

  /// Whether it plays only the sound, for want of a decoder for the pictures.
  package var lacksPictures: Bool {
    gtk_media_stream_is_prepared(cast()) != 0 && gtk_media_stream_has_video(cast()) == 0
  }

  package var hasEnded: Bool { gtk_media_stream_get_ended(cast()) != 0 }

  package var hasFrame: Bool { gdk_paintable_get_intrinsic_width(opaque) > 0 }

  package func toggle() {
    gtk_media_stream_set_playing(cast(), (gtk_media_stream_get_playing(cast()) == 0).gboolean)
  }

  package func skip(seconds: Int) {
    let wanted = gtk_media_stream_get_timestamp(cast()) + seconds * 1_000_000
    gtk_media_stream_seek(cast(), max(min(wanted, gtk_media_stream_get_duration(cast())), 0))
  }

  /// Ends the sound at once, and lets go of the file.
  package func close() {
    gtk_media_stream_pause(cast())
    gtk_media_file_clear(cast())
  }
}

/// A play button, a time line and the volume.
package final class VideoControls: Widget {
  package init() {
    super.init(taking: gtk_media_controls_new(nil))
  }

  package func control(_ player: VideoPlayer?) {
    gtk_media_controls_set_media_stream(opaque, player?.cast())
  }
}
