// The whole machine: a front end, and the back end with its lanes and banked memory.
// docs/architecture.md describes the ports. No output depends on an input within a cycle.
module vlane
  import isa_pkg::*, lane_pkg::*, core_pkg::*, mem_pkg::*, trace_pkg::*;
#(
  parameter int unsigned Simt       = 0,
  parameter int unsigned Lanes      = 4,
  parameter int unsigned Vregs      = 32,
  parameter int unsigned Mvl        = 64,
  parameter int unsigned LoadPorts  = 2,
  parameter int unsigned StorePorts = 1,
  parameter int unsigned Banks      = 64,
  parameter int unsigned MemoryMib  = 16,
  parameter int unsigned AddLatency = 6,
  parameter int unsigned MulLatency = 7,
  parameter int unsigned DivLatency = 20,
  parameter int unsigned Warps      = 1,
  parameter int unsigned SharedKib  = 0
) (
  input  logic             clk_i,
  input  logic             rst_ni,  // synchronous; hold it low for three cycles
  // Settings, taken during reset
  input  logic [1:0]       chaining_i,
  input  logic             strict_i,
  input  logic             spread_i,
  input  logic [4:0]       bank_busy_i,
  input  logic [8:0]       mem_latency_i,
  // Back-pressure for the next cycle; all zeros for none
  input  hold_t            hold_i,
  // Instruction memory
  output logic [31:0]      fetch_address_o,
  input  word_t            fetch_control_i,
  input  word_t            fetch_literal_i,
  // SIMT only: the control registers. Read data is valid in the cycle after its address.
  input  logic [6:0]       control_address_i,
  input  logic             control_write_i,
  input  word_t            control_data_i,
  output word_t            control_data_o,
  // The end of the run; on a SIMT machine, of each launch
  output logic             halted_o,
  output trace_fault_t     fault_o,
  // The trace port; it may be left open
  output trace_issue_t     trace_issue_o,
  output trace_block_t     trace_block_o,
  output trace_units_t     trace_units_o,
  output trace_results_t   trace_results_o,
  output trace_rows_t      trace_rows_o,
  output trace_values_t    trace_values_o,
  output trace_scalars_t   trace_scalars_o,
  output trace_accesses_t  trace_accesses_o,
  output trace_addresses_t trace_addresses_o,
  output trace_banks_t     trace_banks_o,
  output port_words_t      trace_stored_o,
  output logic [127:0]     trace_accessed_o
);

  function automatic shape_t shape_of_parameters();
    shape_t shape;
    shape.simt        = Simt != 0;
    shape.lanes       = Lanes;
    shape.registers   = Simt != 0 ? Warps * Vregs : Vregs;
    shape.mvl         = Mvl;
    shape.load_ports  = LoadPorts;
    shape.store_ports = StorePorts;
    shape.banks       = Banks;
    shape.memory_mib  = MemoryMib;
    shape.shared_kib  = SharedKib;
    shape.add_latency = AddLatency;
    shape.mul_latency = MulLatency;
    shape.div_latency = DivLatency;
    return shape;
  endfunction

  localparam shape_t Shape = shape_of_parameters();

  settings_t settings_q;
  hold_t     hold_q;

  always_ff @(posedge clk_i) begin
    hold_q <= hold_i;
    if (!rst_ni) begin
      settings_q <= '{mem_latency_i, bank_busy_i, spread_i, strict_i, chaining_e'(chaining_i)};
    end
  end

  logic             ready, issue, drained, stopped;
  logic [Banks-1:0] accessed;
  logic [15:0]      shared_bytes;
  logic [4:0]       transactions;
  slot_t            slot;
  desc_t            desc;
  scalars_t         scalars;
  logic [Mvl-1:0]   masks[Masks];
  fault_t           front_fault, fault;
  slots_t           running;
  delivery_t        delivery;
  unit_tags_t       results;
  lanes_t           compared;
  unit_flags_t      flags;
  status_t          front_status;
  unit_statuses_t   statuses;
  port_places_t     places;

  if (Simt == 0) begin : g_vector
    vector_front #(.Shape(Shape)) u_front (
      .clk_i,
      .rst_ni,
      .chaining_i  (settings_q.chaining),
      .hold_i      (hold_q.issue),
      .fetch_address_o,
      .fetch_control_i,
      .fetch_literal_i,
      .stopped_o   (stopped),
      .ready_i     (ready),
      .slot_i      (slot),
      .issue_o     (issue),
      .desc_o      (desc),
      .scalars_o   (scalars),
      .masks_o     (masks),
      .fault_o     (front_fault),
      .running_i   (running),
      .drained_i   (drained),
      .delivery_i  (delivery),
      .add_result_i(results[0]),
      .compared_i  (compared),
      .flags_i     (flags),
      .faulted_i   (fault.kind != FAULT_NONE),
      .status_o    (front_status),
      .trace_issue_o,
      .trace_scalars_o
    );

    logic unused;
    assign unused = ^{control_address_i, control_write_i, control_data_i, transactions};
    assign {control_data_o, trace_block_o, shared_bytes} = '0;
  end else begin : g_simt
    simt_front #(.Shape(Shape), .Warps(Warps)) u_front (
      .clk_i,
      .rst_ni,
      .hold_i        (hold_q.issue),
      .control_address_i,
      .control_write_i,
      .control_data_i,
      .control_data_o,
      .fetch_address_o,
      .fetch_control_i,
      .fetch_literal_i,
      .stopped_o     (stopped),
      .ready_i       (ready),
      .slot_i        (slot),
      .issue_o       (issue),
      .desc_o        (desc),
      .scalars_o     (scalars),
      .shared_bytes_o(shared_bytes),
      .fault_o       (front_fault),
      .running_i     (running),
      .drained_i     (drained),
      .results_i     (results),
      .compared_i    (compared),
      .transactions_i(transactions),
      .fault_i       (fault.kind),
      .status_o      (front_status),
      .trace_issue_o,
      .trace_block_o
    );

    logic unused;
    assign unused          = ^delivery;
    assign masks           = '{default: '0};
    assign trace_scalars_o = '{default: '0};
  end

  backend #(.Shape(Shape)) u_backend (
    .clk_i,
    .rst_ni,
    .settings_i    (settings_q),
    .shared_bytes_i(shared_bytes),
    .hold_i        (hold_q),
    .ready_o       (ready),
    .slot_o        (slot),
    .issue_i       (issue),
    .desc_i        (desc),
    .scalars_i     (scalars),
    .masks_i       (masks),
    .fault_i       (front_fault),
    .running_o     (running),
    .drained_o     (drained),
    .delivery_o    (delivery),
    .results_o     (results),
    .compared_o    (compared),
    .flags_o       (flags),
    .fault_o       (fault),
    .transactions_o(transactions),
    .statuses_o    (statuses),
    .write_rows_o  (trace_rows_o),
    .values_o      (trace_values_o),
    .accesses_o    (trace_accesses_o),
    .places_o      (places),
    .stored_o      (trace_stored_o),
    .accessed_o    (accessed)
  );

  assign trace_accessed_o = 128'(accessed);

  assign halted_o = stopped && drained;
  assign fault_o  = '{fault.address, field_t'(fault.element), fault.id, field_t'(fault.kind)};

  trace_port #(.Lanes(Lanes)) u_trace (
    .statuses_i    (statuses),
    .front_status_i(front_status),
    .results_i     (results),
    .compared_i    (compared),
    .flags_i       (flags),
    .places_i      (places),
    .units_o       (trace_units_o),
    .results_o     (trace_results_o),
    .addresses_o   (trace_addresses_o),
    .banks_o       (trace_banks_o)
  );

endmodule
