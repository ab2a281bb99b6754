/** What a workspace has chosen for its browser, over the server's settings. */
@NullMarked
package dev.bridle.workspace.options;

import org.jspecify.annotations.NullMarked;
