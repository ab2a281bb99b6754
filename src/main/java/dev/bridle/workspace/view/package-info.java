/** What a workspace's browser shows, for videos and for people. */
@Internal
@NullMarked
package dev.bridle.workspace.view;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
