/** Videos of browsers: made here through ffmpeg, or collected from a Grid's nodes. */
@Internal
@NullMarked
package dev.bridle.workspace.recording;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
