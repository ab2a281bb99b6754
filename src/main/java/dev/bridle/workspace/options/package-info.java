/** What a workspace has chosen for its browser, over the server's settings. */
@Internal
@NullMarked
package dev.bridle.workspace.options;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
