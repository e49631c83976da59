package org.damat.campaign.open;

import java.util.List;
import org.damat.engine.journal.Violation;
import org.damat.execution.worker.Observer;

/** An observer of one execution that may also find properties broken. */
public interface Oracle extends Observer {
    Oracle NONE = new Oracle() {
        @Override
        public boolean listens() {
            return false;
        }
    };

    default List<Violation> violations() {
        return List.of();
    }
}
