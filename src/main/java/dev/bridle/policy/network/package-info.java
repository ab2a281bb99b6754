/** What pages may reach: the rules of a server, a key and a workspace, and what they refused. */
@Internal
@NullMarked
package dev.bridle.policy.network;

import dev.bridle.base.Internal;
import org.jspecify.annotations.NullMarked;
