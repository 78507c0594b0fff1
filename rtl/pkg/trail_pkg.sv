// The hazard rule: a group goes ahead once the counters that it trails are past it.
package trail_pkg;
  import core_pkg::*;

  // Those of `slots` whose counters are not yet past `group`.
  function automatic slots_t behind(slots_t slots, counters_t counters, count_t group);
    slots_t left = slots & ~counters.done;
    if (left != '0) begin
      for (int u = 0; u < Units; u++) begin
        if (counters.partial[u].count > group) left &= ~only(counters.partial[u].slot);
      end
    end
    return left;
  endfunction

endpackage
