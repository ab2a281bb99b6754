/** Videos of browsers: made here through ffmpeg, or collected from a Grid's nodes. */
@NullMarked
package dev.bridle.workspace.recording;

import org.jspecify.annotations.NullMarked;
