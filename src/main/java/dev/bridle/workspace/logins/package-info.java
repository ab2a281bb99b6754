/**
 * Saves a workspace's cookies and site storage, and gives them to its next browser. {@link
 * dev.bridle.workspace.logins.Logins} is the way in.
 */
@Internal
@NullMarked
package dev.bridle.workspace.logins;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
